"""Games as data, and their literal rules."""

from core.cards import UNSEEN
from core.rules.catalogue.game_files import built_in
from core.rules.catalogue.lookup import Catalogue
from core.rules.model.moves import DRAW, Draw, Move, Removal, Transfer, parse_move
from core.rules.model.piles import PileRule, PileRules
from core.rules.model.position import ANY_FOUNDATION, DISCARD, STOCK, WASTE, Area, Place, Position
from core.rules.play.families import referee_for
from core.rules.play.referee import Referee
from core.rules.play.validity import check_position
from core.rules.play.view import View, observe, sample
from core.rules.spec.fields import CATEGORIES, MOST_CARDS, Published
from core.rules.spec.files import rules_from_dict, rules_to_dict
from core.rules.spec.record import Rules, piles_of
from core.rules.text import describe_rules

__all__ = [
    "ANY_FOUNDATION",
    "CATEGORIES",
    "DISCARD",
    "DRAW",
    "MOST_CARDS",
    "STOCK",
    "UNSEEN",
    "WASTE",
    "Area",
    "Catalogue",
    "Draw",
    "Move",
    "PileRule",
    "PileRules",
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
    "observe",
    "parse_move",
    "piles_of",
    "referee_for",
    "rules_from_dict",
    "rules_to_dict",
    "sample",
]
