"""The row that grows from a deck, as in Bozo. It is one line: the newest cards lie open, and older ones close up."""

from collections.abc import Iterator
from itertools import accumulate

from core.rules import DISCARD, STOCK, Area, Place, Rules
from core.rules.model.words import Effect
from tui.table.layout.geometry import Block, Caption, Seat, Size, fan_step

_NARROWEST_OPEN = 3
# Under the row go the bracket that joins the compared cards, and a blank line.
_BRACKET_ROWS = 2
_LEAVING = {Effect.BETWEEN: "the cards between go", Effect.ALL: "they all go", Effect.NOTHING: "nothing goes"}


def drawn_row(length: int, rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    """`length` is how many cards the row holds. The card size does not depend on it."""
    open_cards, width = rules.distances[0] + 1, window.width - 2
    spare = width - (open_cards * (size.width + 1) - 1)
    if spare < (3 * (len(rules.deck) - open_cards) // 4 if roomy else 0):
        return
    steps = _steps(max(length - open_cards, 0), open_cards, size, spare)
    left = (width - size.width - sum(steps)) // 2
    seats = [
        Seat(Place(Area.TABLEAU, slot), x, 0, size, room=max(step, 1) if step < size.width else 0, label_row=None)
        for slot, (x, step) in enumerate(zip(accumulate(steps, initial=left), [*steps, size.width], strict=True))
    ]

    reminder = [f"Same suit: {_LEAVING[rules.suit_match]}", f"Same rank: {_LEAVING[rules.rank_match]}"]
    between = max(map(len, reminder)) + 8
    deck_x, deck_y = max((width - between) // 2 - size.width, 0), size.height + _BRACKET_ROWS + (size.height > 7)
    seats.append(Seat(STOCK, deck_x, deck_y, size, label_row=size.height))
    seats.append(Seat(DISCARD, width - deck_x - size.width, deck_y, size, label_row=size.height))
    captions = [Caption(width // 2, deck_y + size.height // 2 + line, text) for line, text in enumerate(reminder)]
    if size.height > 3 and length:
        captions.append(Caption(width // 2, deck_y + size.height // 2 - 2, f"{length} in the row"))
    yield Block(tuple(seats), width, deck_y + size.height + 1, tuple(captions) if deck_x else ())


def _steps(older: int, open_cards: int, size: Size, spare: int) -> list[int]:
    """From each card to the next. `spare` is the width that the open cards leave when they lie apart."""
    pitch = size.width + 1
    steps = [pitch] * (open_cards - 1)
    if spare >= 2 * older:
        step = spare // max(older, 1)
        return [pitch if step >= pitch else min(step, fan_step(size))] * older + steps
    # With less than a column for each older card, the open ones close up too: first the gaps, then over each other.
    for least in (size.width, _NARROWEST_OPEN):
        for at in reversed(range(len(steps))):
            if spare < older:
                spare, steps[at] = spare + steps[at] - least, least
    shown = min(older, spare)
    wide = min(spare - shown, shown)
    return [0] * (older - shown) + [1] * (shown - wide) + [2] * wide + steps
