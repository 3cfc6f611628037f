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
from tui.keys import COMMANDS, Keymap
from tui.screens.widgets.bar import Span, button, link, links_that_fit, width_of, with_offers

Sides = tuple[list[Span], list[Span]]

_AUTO_LABELS = {"off": "Auto-solve", "playing": "Pause", "paused": "Resume"}
# The commands of the bottom row, in the order in which they are shown. A label is the first word of a title.
_LINKS = (
    *("undo", "redo", "outlook", "new", "restart", "spot", "games"),
    *("daily", "puzzles", "statistics", "odds", "settings", "palette", "help", "quit"),
)
# Those that a game has, the most needed first. The last are dropped where the row is too short.
_NEEDED = (
    *("undo", "new", "help", "palette", "games", "quit", "redo"),
    *("statistics", "outlook", "restart", "settings", "odds", "daily", "puzzles"),
)
# With no choices there is nothing to take back, and nothing to ask the solver.
_NEEDED_WITHOUT_CHOICES = ("new", "spot", "help", "palette", "games", "statistics", "odds", "quit", "settings")


def status_line(
    attempt: GameAttempt, challenge: Challenge | None, figures: list[str], verdict: Span, is_unsaved: bool, width: int
) -> Sides:
    deal_name = _deal_name(attempt, challenge)
    left = [Span(attempt.game.rules.name, "strong", "games"), Span("  "), Span(deal_name, "quiet", "copy")]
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
        draw, finish = button(keys["draw"], "Draw", "draw", repeats=True), button(keys["finish"], "Finish", "finish")
        return [*draw, *discard, *finish]
    return [
        *button(keys["hint"], "Hint", "hint"),
        *button(keys["winnable"], "Winnable?", "winnable"),
        *button(keys["solve"], f"{_AUTO_LABELS[auto_state]:^10}", "solve"),
    ]


def message_rows(message: Span, keymap: Keymap, width: int) -> list[list[Span]]:
    """One row, or two for a long message."""
    cut, rest = _break(message.text, width - 1)
    # A key stays with the words that say what it does.
    offers = offers_in(message.text, keymap.printed_key)
    if any(start + len(keymap.printed_key(offer.command)) == cut for start, offer in offers):
        cut, rest = _break(message.text, cut - 1)
    spans = with_offers(message, keymap.printed_key)
    return [_between(spans, 0, cut), *filter(None, [_between(spans, rest, len(message.text))])]


def has_room_for(text: str, keymap: Keymap, width: int) -> bool:
    return width_of(message_rows(Span(text), keymap, width)[-1]) < width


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
def links(rules: Rules, keymap: Keymap, room: int) -> list[Span]:
    needed = _NEEDED if rules.has_choices else _NEEDED_WITHOUT_CHOICES
    offered = {}
    for command in _LINKS:
        if command in needed and (command != "spot" or piles_of(rules).row.is_drawn):
            label, repeats = COMMANDS[command].title.split()[0], command in ("undo", "redo")
            offered[needed.index(command)] = link(keymap.keys[command], label, command, repeats)
    return links_that_fit(offered, room - 1)
