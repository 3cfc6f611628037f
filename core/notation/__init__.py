"""Positions and move lists as text: ours, as people write it, and other programs'.

`writing` prints a position. `reading` takes a text through these steps:

1. `lines` and `spelling` split it into lines, keys and cards.
2. `typed_text` or `solver_formats` sorts the cards into areas. What they give is described in `written`.
3. `orientation` decides whether typed lines are piles or rows of the table, and `rows` turns rows into piles.
4. `builder` makes a checked position of one game, once `deck_check` has accounted for every card.
5. If the text names no game, `guessing` tries steps 3 and 4 with each.
"""

from typing import TYPE_CHECKING

from core.notation.writing import format_position

if TYPE_CHECKING:
    from core.notation.reading import interpret_position, parse_moves, parse_position

__all__ = ["format_position", "interpret_position", "parse_moves", "parse_position"]


def __getattr__(name: str) -> object:
    """The readers are loaded when one is first wanted, since starting a game seldom needs them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from core.notation import reading

    return getattr(reading, name)
