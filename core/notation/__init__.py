"""Positions and move lists as text: ours, as people write it, and other programs'.

`writing` prints a position. `reading` takes a text through these steps:

1. `lines` and `spelling` split it into lines, keys and cards.
2. `typed_text` or `solver_formats` sorts the cards into areas. What they give is described in `written`.
3. `orientation` decides whether typed lines are piles or rows of the table, and `rows` turns rows into piles.
4. `builder` makes a checked position of one game, once `deck_check` has accounted for every card.
5. If the text names no game, `guessing` tries steps 3 and 4 with each.
"""

from core.notation.reading import interpret_position, parse_moves, parse_position
from core.notation.writing import format_position

__all__ = ["format_position", "interpret_position", "parse_moves", "parse_position"]
