"""The lines that are worth trying from a view.

They are found on a position in which each unseen card is a `Blank`: a random one of the unseen cards, which behaves as
that card but can be told from a known one. A line stops as soon as a blank shows, so it depends on none of them.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from core.cards import SPADES, Blank, make_card
from core.coach.fair.evaluator import Evaluator
from core.coach.fair.look_ahead import LookAhead
from core.coach.fair.methods import Method
from core.coach.fair.pile_evaluator import PileEvaluator
from core.game.shorthand import MoveSequence
from core.rules import Move, Position, Referee, Rules, referee_for
from core.rules.play.view import shows_blank, with_cards
from core.solver.engine.arrangement import Arrangement
from core.solver.shortcuts import Shortcut
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.registry import plain_strategy_for

# The other shortcuts read cards that the player cannot see.
_WITHOUT_PEEKING = Shortcut.SYMMETRY | Shortcut.SAFE_MOVES | Shortcut.REACH_STOCK


class Candidate(NamedTuple):
    moves: MoveSequence
    after: Position
    # It ends by showing an unseen card, or by winning.
    is_complete: bool
    # How much more the look ahead thinks that it costs than the best line.
    extra_cost: int = 0


def evaluator_for(rules: Rules, method: Method) -> Evaluator:
    space = plain_strategy_for(rules).space(rules, _WITHOUT_PEEKING)
    if not isinstance(space, PileSpace):
        return Evaluator(space)
    evaluator = PileEvaluator(space)
    evaluator.set_weights(method.weights)
    if method.network:
        evaluator.set_network(method.network)
    return evaluator


def _hides_stock(position: Position) -> bool:
    return Blank in map(type, position.stock + position.waste)


def candidates(rules: Rules, position: Position, evaluator: Evaluator, nodes: int, most: int) -> list[Candidate]:
    """The most promising first. A line that wins comes alone, and so does one that only improves the position."""
    cards, referee, look = Arrangement(position), referee_for(rules), LookAhead(evaluator)
    evaluator.lay_out(cards)
    best = look.search(nodes)
    endings = _varied_endings(look.priced_endings(), most) or ([(0, best)] if best else [])
    found: dict[Position, Candidate] = {}
    for price, state in endings:
        evaluator.lay_out(cards)
        candidate = until_card_shows(referee, position, evaluator.space.literal_moves(position, look.line_to(state)))
        if referee.is_won(candidate.after):
            return [candidate]
        found.setdefault(candidate.after, candidate._replace(extra_cost=price - endings[0][0]))
    return list(found.values())


def _varied_endings(endings: list[tuple[int, int, int, int]], size: int) -> list[tuple[int, int]]:
    """The price and state of the cheapest endings, but the best for each last move comes before the second for any.

    The second is the shortest line to that move, which leaves the most choices open.
    """
    by_last_move = defaultdict(list)
    for price, state, move, length in sorted(endings):
        by_last_move[move].append((length, price, state))
    turns = []
    for best, *others in by_last_move.values():
        shortest = min(others, default=best)
        in_order = dict.fromkeys([best, shortest if shortest[0] < best[0] else best, *others[:size]])
        turns += [(turn, price, state) for turn, (_, price, state) in enumerate(in_order)]
    return sorted((price, state) for _, price, state in sorted(turns)[:size])


def until_card_shows(referee: Referee, position: Position, moves: Iterable[Move]) -> Candidate:
    """A legal line, as far as the first move that shows a blank."""
    played = []
    for move in moves:
        before, position = position, referee.perform(position, move)
        if referee.piles.collects and Blank in map(type, chain(*position.foundations)):
            position = referee.perform(_with_no_blank_ace(before, referee.rules.ranks), move)
        played.append(move)
        if _may_show_a_card(before, position) and shows_blank(referee.piles, position):
            return Candidate(tuple(played), position, True)
    return Candidate(tuple(played), position, referee.is_won(position))


def _may_show_a_card(before: Position, after: Position) -> bool:
    """A test that is far quicker than looking at every pile, and rules out most moves."""
    if (after.face_down, after.reserves, after.pass_number) != (before.face_down, before.reserves, before.pass_number):
        return True
    return (after.stock, after.waste) != (before.stock, before.waste) and _hides_stock(before)


def _with_no_blank_ace(position: Position, ranks: int) -> Position:
    """Makes every blank a king. A blank ace that is dealt could complete a suit, which only a sample may decide."""
    king = make_card(ranks, SPADES)
    cards = (Blank.numbered(king, card.number) if isinstance(card, Blank) else card for card in position.cards())
    return with_cards(position, cards)
