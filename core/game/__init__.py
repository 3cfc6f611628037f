"""A game in progress, and what the table does for the player without a search."""

from core.game.auto_play import finishing_moves
from core.game.dead_end import has_useful_move
from core.game.deal_id import daily_deal, format_deal_id, parse_deal_id, random_deal
from core.game.history import Game, Turn
from core.game.scoring import score_of
from core.game.shorthand import cards_moved

__all__ = [
    "Game",
    "Turn",
    "cards_moved",
    "daily_deal",
    "finishing_moves",
    "format_deal_id",
    "has_useful_move",
    "parse_deal_id",
    "random_deal",
    "score_of",
]
