"""A kitchen table: a deal that the program cannot see, and a player who reads its cards out."""

from core.cards import UNSEEN
from core.dealing import Deal
from core.game import Game
from core.game.real_cards import RealGame
from core.notation import format_position
from core.rules import built_in, observe
from core.rules.play.blanks import blank_deal, cards_in_order


def dealt_game(game_id, number=1):
    return Game.dealt(built_in(game_id), Deal(number))


def seen_text(game):
    return format_position(game.rules, observe(game).position)


def hidden_cards(game, truth):
    """What each blank of the game's start really is, by its number."""
    pairs = zip(cards_in_order(game.typed_start), cards_in_order(truth.start), strict=True)
    return [card for typed, card in pairs if typed == UNSEEN]


def read_out(game, truth, auto=False):
    """Name every card that is asked for."""
    cards = hidden_cards(game, truth)
    while game.is_asking:
        game.name(cards[game.questions[0].number])
        game.play_on(auto, auto)


def following(truth):
    """A blank deal, with the cards that show named."""
    game = RealGame(truth.rules, blank_deal(truth.rules))
    read_out(game, truth)
    return game
