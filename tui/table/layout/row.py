"""The row that grows from a deck, as in Bozo. The newest cards lie open; older ones close up and wrap above."""

from collections.abc import Iterator
from math import ceil

from core.rules import DISCARD, STOCK, Area, Place, Rules
from core.rules.choices import Effect
from tui.table.layout.geometry import Block, Caption, Seat, Size, fan_step

_NARROWEST_CARD = 2
_WRAPPED_HEIGHT = 3
# Under the row go the bracket that joins the compared cards, and a blank line.
_BRACKET_ROWS = 2
_LEAVING = {Effect.BETWEEN: "the cards between go", Effect.ALL: "they all go", Effect.NOTHING: "nothing goes"}


def drawn_row(length: int, rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    """`length` is how many cards the row holds. The card size does not depend on it."""
    pitch, open_cards = size.width + 1, rules.distances[0] + 1
    width = window.width - 2
    spare = width - (open_cards * pitch - 1)
    if spare < (width // 3 if roomy else 0):
        return
    in_line, per_line = spare // _NARROWEST_CARD, width // _NARROWEST_CARD
    lines = ceil(max(len(rules.deck) - open_cards - in_line, 0) / per_line)
    strip = Size(size.width, min(_WRAPPED_HEIGHT, size.height))
    row_y = lines * (strip.height + 1)
    deck_y = row_y + size.height + _BRACKET_ROWS + (size.height > 7)

    older = max(length - open_cards, 0)
    wrapped = max(older - in_line, 0)
    step = spare // max(older - wrapped, 1)
    step = pitch if step >= pitch else min(step, fan_step(size))
    seats = []
    for slot in range(wrapped):
        line, column = divmod(slot, per_line)
        y = row_y - (ceil(wrapped / per_line) - line) * (strip.height + 1)
        seats.append(_seat(slot, column * _NARROWEST_CARD, y, strip, _NARROWEST_CARD))
    x = (spare - step * (older - wrapped)) // 2
    for slot in range(wrapped, max(length, open_cards)):
        seats.append(_seat(slot, x, row_y, size, step if slot < older and step < size.width else 0))
        x += step if slot < older else pitch

    reminder = [f"Same suit: {_LEAVING[rules.suit_match]}", f"Same rank: {_LEAVING[rules.rank_match]}"]
    between = max(map(len, reminder)) + 8
    deck_x = max((width - between) // 2 - size.width, 0)
    seats.append(Seat(STOCK, deck_x, deck_y, size, label_row=size.height))
    seats.append(Seat(DISCARD, width - deck_x - size.width, deck_y, size, label_row=size.height))
    captions = [Caption(width // 2, deck_y + size.height // 2 + line, text) for line, text in enumerate(reminder)]
    if size.height > 3 and length:
        captions.append(Caption(width // 2, deck_y + size.height // 2 - 2, f"{length} in the row"))
    if length < open_cards:
        captions.append(Caption(width // 2, row_y + size.height, "The cards at the two ends will be compared"))
    yield Block(tuple(seats), width, deck_y + size.height + 1, tuple(captions) if deck_x else ())


def _seat(slot: int, x: int, y: int, size: Size, showing: int) -> Seat:
    return Seat(Place(Area.TABLEAU, slot), x, y, size, room=showing, label_row=None)
