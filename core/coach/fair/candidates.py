"""The lines that are worth trying from a view.

They are found on a position in which each unseen card is a `Blank`: a random one of the unseen cards, which behaves as
that card but can be told from a known one. A line stops as soon as a blank shows, so it depends on none of them.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from core.cards import SPADES, Blank, make_card
from core.coach.fair.look_ahead import LookAhead
from core.coach.fair.methods import Method
from core.game.shorthand import MoveSequence
from core.rules import Move, Position, Referee, Rules, referee_for
from core.rules.play.view import shows_blank, with_cards
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import Space
from core.solver.shortcuts import ALL_SHORTCUTS, Shortcut
from core.solver.spaces.columns.strategy import SPIDER, YUKON
from core.solver.spaces.matching.strategy import NEIGHBOUR
from core.solver.spaces.registry import plain_strategy_for, strategy_for
from core.solver.spaces.twins.strategy import TWINS

# The shortcut for dead ends reads cards that the player cannot see.
_WITHOUT_PEEKING = ALL_SHORTCUTS & ~Shortcut.DEAD_ENDS
# Where no line is found, the search grows tenfold as often as this.
_RETRIES = 2


class Candidate(NamedTuple):
    moves: MoveSequence
    after: Position
    # It ends by showing an unseen card, or by winning.
    is_complete: bool


def space_without_peeking(rules: Rules, position: Position) -> Space:
    """A space that keeps count of the concealed cards, and none of whose moves reaches past one."""
    hides_stock = _hides_stock(position)
    shortcuts = _WITHOUT_PEEKING & ~Shortcut.REACH_STOCK if hides_stock else _WITHOUT_PEEKING
    strategy = strategy_for(rules, shortcuts)
    if strategy not in (SPIDER, YUKON, NEIGHBOUR) and (strategy is not TWINS or hides_stock):
        strategy = plain_strategy_for(rules)
    return strategy.space(rules, shortcuts)


def _hides_stock(position: Position) -> bool:
    return Blank in map(type, position.stock + position.waste)


def candidates(rules: Rules, position: Position, method: Method, nodes: int) -> list[Candidate]:
    """The most promising first. A line that wins comes alone."""
    space, cards, referee = space_without_peeking(rules, position), Arrangement(position), referee_for(rules)
    look, style = LookAhead(space, method.search), method.search.style
    for retry in range(_RETRIES + 1):
        space.lay_out(cards, style)
        look.search(nodes * 10**retry)
        if look.best or look.is_exhausted:
            break
    found: dict[Position, Candidate] = {}
    for state in _varied_endings(look.priced_endings(), method.most_lines):
        space.lay_out(cards, style)
        candidate = until_card_shows(referee, position, space.literal_moves(position, look.line_to(state)))
        if referee.is_won(candidate.after):
            return [candidate]
        found.setdefault(candidate.after, candidate)
    return list(found.values())


def _varied_endings(endings: list[tuple[int, int, int]], size: int) -> list[int]:
    """The cheapest endings, but the best one for each last move comes before the second best for any."""
    endings.sort()
    taken: Counter[int] = Counter()
    turns = []
    for price, state, move in endings:
        taken[move] += 1
        turns.append((taken[move], price, state))
    return [state for _, _, state in sorted(sorted(turns)[:size], key=lambda turn: turn[1:])]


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
