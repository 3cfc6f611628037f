"""What the status line above the table and the two rows below it say."""

from functools import lru_cache

from rich.cells import cell_len, chop_cells

from core.coach.deals.challenges import Challenge
from core.game import daily_deal, format_deal_id
from core.rules import Rules, piles_of
from core.store.saves.attempt import GameAttempt
from core.store.tables.counting import Origin
from core.text.offers import offers_in
from core.text.words import clock_text, day_text
from tui.keys import Keymap
from tui.screens.widgets.bar import Span, button, link, links_that_fit, width_of, with_offers

Sides = tuple[list[Span], list[Span]]

_AUTO_LABELS = {"off": "Auto-solve", "playing": "Pause", "paused": "Resume"}
# In the order in which they are shown, each with its priority: the highest numbers are dropped first.
_LINKS = (
    ("undo", "Undo", 0),
    ("redo", "Redo", 6),
    ("outlook", "Outlook", 8),
    ("new", "New", 1),
    ("restart", "Restart", 9),
    ("games", "Games", 4),
    ("daily", "Challenges", 12),
    ("puzzles", "Puzzles", 13),
    ("statistics", "Statistics", 7),
    ("odds", "Odds", 11),
    ("settings", "Settings", 10),
    ("palette", "Menu", 3),
    ("help", "Help", 2),
    ("quit", "Quit", 5),
)
# With no choices there is nothing to take back, and nothing to ask the solver.
_LINKS_WITHOUT_CHOICES = (
    ("new", "New", 0),
    ("spot", "Spot", 1),
    ("games", "Games", 4),
    ("statistics", "Statistics", 5),
    ("odds", "Odds", 6),
    ("settings", "Settings", 8),
    ("palette", "Menu", 3),
    ("help", "Help", 2),
    ("quit", "Quit", 7),
)


def status_line(
    attempt: GameAttempt, challenge: Challenge | None, figures: list[str], verdict: Span, is_unsaved: bool, width: int
) -> Sides:
    left = [
        Span(attempt.game.rules.name, "strong", "games"),
        Span("  "),
        Span(_deal_name(attempt, challenge), "quiet", "copy"),
    ]
    right = [Span(" "), verdict] if verdict.text else []
    if is_unsaved:
        right.append(Span("  Not saved", "bad"))
    right += [Span(f"  {figure}") for figure in figures]
    clock = Span(f"  {clock_text(attempt.seconds)} ", command="pause")
    if len(figures) > 1 and width_of([*left, *right, clock]) >= width:
        right.pop()
    return left, [*right, clock]


def _deal_name(attempt: GameAttempt, challenge: Challenge | None) -> str:
    game = attempt.game
    if challenge:
        return f"Challenge of {day_text(challenge.day)}"
    if game.deal is None:
        return "Shuffled by hand" if attempt.progress.origin is Origin.HAND_SHUFFLED else "Your position"
    number = format_deal_id(game.rules, game.deal).rpartition("@")[2]
    return f"Daily deal {number}" if game.deal == daily_deal() else f"Deal {number}"


def main_buttons(rules: Rules, keymap: Keymap, auto_state: str, discard_key: str) -> list[Span]:
    keys = keymap.keys
    if not rules.has_choices:
        discard = button(discard_key, "Discard", "discard") if piles_of(rules).row.is_drawn else []
        return [
            *button(keys["draw"], "Draw", "draw", repeats=True),
            *discard,
            *button(keys["finish"], "Finish", "finish"),
        ]
    return [
        *button(keys["hint"], "Hint", "hint"),
        *button(keys["winnable"], "Winnable?", "winnable"),
        *button(keys["solve"], f"{_AUTO_LABELS[auto_state]:^10}", "solve"),
    ]


def bottom_rows(
    message: Span, rules: Rules, keymap: Keymap, buttons: list[Span], width: int
) -> tuple[list[Span], Sides]:
    """The message, and the row of buttons. A long message runs on over the lesser buttons."""
    cut, rest = _break(message.text, width - 1)
    # A key stays with the words that say what it does.
    if any(
        start + len(keymap.printed_key(offer.command)) == cut
        for start, offer in offers_in(message.text, keymap.printed_key)
    ):
        cut, rest = _break(message.text, cut - 1)
    spans = with_offers(message, keymap.printed_key)
    below = _between(spans, rest, len(message.text)) or _links(rules, keymap, width - width_of(buttons))
    return _between(spans, 0, cut), (below, [Span(" "), *buttons] if rest < len(message.text) else buttons)


def _break(text: str, width: int) -> tuple[int, int]:
    """Where the first row of a message ends, and where the second starts."""
    if cell_len(text) <= width or width < 2:
        return len(text), len(text)
    head = chop_cells(text, width + 1)[0]
    cut = head.rfind(" ") if " " in head else len(head) - 1
    return cut, len(text) - len(text[cut:].lstrip())


def _between(spans: list[Span], start: int, end: int) -> list[Span]:
    kept, at = [], 0
    for span in spans:
        if text := span.text[max(start - at, 0) : max(end - at, 0)]:
            kept.append(span._replace(text=text))
        at += len(span.text)
    return kept


@lru_cache(maxsize=4)
def _links(rules: Rules, keymap: Keymap, room: int) -> list[Span]:
    offered = _LINKS if rules.has_choices else _LINKS_WITHOUT_CHOICES
    links = {
        priority: link(keymap.keys[command], label, command, repeats=command in ("undo", "redo"))
        for command, label, priority in offered
        if command != "spot" or piles_of(rules).row.is_drawn
    }
    return links_that_fit(links, room - 1)
