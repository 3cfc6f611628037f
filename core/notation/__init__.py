"""Positions and move lists as text: ours, as people write it, and other programs'."""

from core.notation.move_list import parse_moves
from core.notation.recognition import interpret_position, parse_position, read_position
from core.notation.writing import format_position

__all__ = ["format_position", "interpret_position", "parse_moves", "parse_position", "read_position"]
