"""Games small enough for every grade to be certain."""

from core.cards import format_card
from core.coach.records import ReviewResults
from core.coach.scorecard import Grade, Judgement, MistakeKind
from core.dealing import Deal
from core.game import Game
from core.notation import parse_position
from core.rules import parse_move


def golf(piles, stock, moves, deal=1):
    """The five of clubs is on the foundation. With a deal, the store counts the game as a real one."""
    named = f"{' '.join(piles)} {stock} 5C".split()
    played = " ".join(card for card in map(format_card, range(52)) if card not in named)
    tableau = "".join(f"tableau: {pile}\n" for pile in (*piles, *"-" * (7 - len(piles))))
    game = Game(*parse_position(f"game: golf\nfoundation: {played} 5C\n{tableau}stock: {stock}"), Deal(deal))
    for move in moves.split():
        game.play([parse_move(move)])
    return game


def toss_up(moves, stock="7D 2S"):
    """Pile 1 first wins if the stock is 7D 2S, and pile 2 first if it is 2S 7D. Drawing first loses either way."""
    return golf(("8D 4H", "3H 7H 6S"), stock, moves)


def notes_with(game, mistakes):
    """Made-up notes on every turn, of which the first so many are mistakes."""
    notes = ReviewResults(chances={0: 0.375})
    for cursor, turn in enumerate(game.turns):
        notes.judgements[cursor] = (
            Judgement(Grade.MISTAKE, 0.125, turn.moves, MistakeKind.DREW_PAST)
            if cursor < mistakes
            else Judgement(Grade.BEST)
        )
    return notes


def give_up_graded(store, attempt, mistakes):
    attempt.abandon()
    store.save_review(attempt.game, notes_with(attempt.game, mistakes))
    return attempt.game
