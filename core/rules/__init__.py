"""Games as data, and their literal rules."""

from importlib import import_module
from typing import TYPE_CHECKING

from core.cards import UNSEEN
from core.rules.catalogue import Catalogue
from core.rules.description import describe_rules
from core.rules.families import referee_for
from core.rules.fields import Published
from core.rules.game_files import built_in
from core.rules.moves import DRAW, Draw, Move, Removal, Transfer, parse_move
from core.rules.position import ANY_FOUNDATION, DISCARD, STOCK, WASTE, Area, Place, Position
from core.rules.record import Rules
from core.rules.referee import Referee
from core.rules.rules_file import rules_from_dict, rules_to_dict
from core.rules.validity import check_position
from core.rules.view import View, observe, sample

if TYPE_CHECKING:
    from core.notation import format_position, parse_moves, parse_position

__all__ = [
    "ANY_FOUNDATION",
    "DISCARD",
    "DRAW",
    "STOCK",
    "UNSEEN",
    "WASTE",
    "Area",
    "Catalogue",
    "Draw",
    "Move",
    "Place",
    "Position",
    "Published",
    "Referee",
    "Removal",
    "Rules",
    "Transfer",
    "View",
    "built_in",
    "check_position",
    "describe_rules",
    "format_position",
    "observe",
    "parse_move",
    "parse_moves",
    "parse_position",
    "referee_for",
    "rules_from_dict",
    "rules_to_dict",
    "sample",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Programs import the text forms from here too. `core.notation` rests on this package, so it loads later."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("core.notation"), name)
