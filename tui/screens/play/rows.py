"""What the status line above the table and the two rows below it say."""

from functools import lru_cache

from rich.cells import cell_len, chop_cells

from core.coach.challenges import Challenge
from core.game import daily_deal, format_deal_id
from core.rules import Rules
from core.rules.model.words import Stock
from core.store import Attempt, Origin
from core.text.offers import offers_in
from core.text.words import clock_text, day_text
from tui.keys import Keymap
from tui.screens.bar import Piece, button, fitting, link, width_of, with_offers

Sides = tuple[list[Piece], list[Piece]]

_AUTO_LABELS = {"off": "Auto-solve", "playing": "Pause", "paused": "Resume"}
# In the order in which they are shown, each with its claim to the room that there is.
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
_LINKS_OF_CHANCE = (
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
    attempt: Attempt, deal_name: str, figures: list[str], verdict: Piece, is_unsaved: bool, width: int
) -> Sides:
    left = [Piece(attempt.game.rules.name, "strong", "games"), Piece("  "), Piece(deal_name, "quiet", "copy")]
    right = [Piece(" "), verdict] if verdict.text else []
    if is_unsaved:
        right.append(Piece("  Not saved", "bad"))
    right += [Piece(f"  {figure}") for figure in figures]
    clock = Piece(f"  {clock_text(attempt.seconds)} ", command="pause")
    if len(figures) > 1 and width_of([*left, *right, clock]) >= width:
        right.pop()
    return left, [*right, clock]


def deal_name(attempt: Attempt, challenge: Challenge | None) -> str:
    game = attempt.game
    if challenge:
        return f"Challenge of {day_text(challenge.day)}"
    if game.deal is None:
        return "Shuffled by hand" if attempt.progress.origin is Origin.HAND_SHUFFLED else "Your position"
    number = format_deal_id(game.rules, game.deal).rpartition("@")[2]
    return f"Daily deal {number}" if game.deal == daily_deal() else f"Deal {number}"


def main_buttons(rules: Rules, keymap: Keymap, auto_state: str, discard_key: str) -> list[Piece]:
    keys = keymap.keys
    if not rules.has_choices:
        discard = button(discard_key, "Discard", "discard") if rules.stock is Stock.ROW else []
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
    message: Piece, rules: Rules, keymap: Keymap, buttons: list[Piece], width: int
) -> tuple[list[Piece], Sides]:
    """The message, and the row of buttons. A long message runs on over the lesser buttons."""
    cut, rest = _break(message.text, width - 1)
    # A key stays with the words that say what it does.
    if any(
        start + len(keymap.printed_key(offer.command)) == cut
        for start, offer in offers_in(message.text, keymap.printed_key)
    ):
        cut, rest = _break(message.text, cut - 1)
    pieces = with_offers(message, keymap.printed_key)
    below = _between(pieces, rest, len(message.text)) or _links(rules, keymap, width - width_of(buttons))
    return _between(pieces, 0, cut), (below, [Piece(" "), *buttons] if rest < len(message.text) else buttons)


def _break(text: str, width: int) -> tuple[int, int]:
    """Where the first row of a message ends, and where the second starts."""
    if cell_len(text) <= width or width < 2:
        return len(text), len(text)
    head = chop_cells(text, width + 1)[0]
    cut = head.rfind(" ") if " " in head else len(head) - 1
    return cut, len(text) - len(text[cut:].lstrip())


def _between(pieces: list[Piece], start: int, end: int) -> list[Piece]:
    kept, at = [], 0
    for piece in pieces:
        if text := piece.text[max(start - at, 0) : max(end - at, 0)]:
            kept.append(piece._replace(text=text))
        at += len(piece.text)
    return kept


@lru_cache(maxsize=4)
def _links(rules: Rules, keymap: Keymap, room: int) -> list[Piece]:
    offered = _LINKS if rules.has_choices else _LINKS_OF_CHANCE
    links = {
        claim: link(keymap.keys[command], label, command, repeats=command in ("undo", "redo"))
        for command, label, claim in offered
        if command != "spot" or rules.stock is Stock.ROW
    }
    return fitting(links, room - 1)
