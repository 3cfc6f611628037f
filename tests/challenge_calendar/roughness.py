"""How hard a deal looks, with no help from the solver. It grades the daily challenges."""

from collections import Counter
from itertools import combinations
from random import Random

from core.cards import Pile, rank_of, suit_of
from core.rules import Position, Rules, piles_of
from core.rules.model.words import Family, Remove

_HASTY_GAMES = 16


def roughness(rules: Rules, start: Position) -> int:
    """Higher is harder. It compares deals of one game: of peaks, or of piles that are sent home card by card."""
    if rules.family is Family.MATCH:
        return (_left_by_hasty_play if rules.remove is Remove.NEIGHBOUR else _blocked_pairs)(rules, start)
    return 0 if rules.suits_leave else sum(map(_buried_low_cards, start.tableau))


def _buried_low_cards(pile: Pile) -> int:
    """Each card that lies on a lower one, by how soon that one is needed, and twice as much if they share a suit."""
    return sum(
        (14 - rank_of(under)) * (1 + (suit_of(under) == suit_of(over)))
        for under, over in combinations(pile, 2)
        if rank_of(over) > rank_of(under)
    )


def _blocked_pairs(rules: Rules, start: Position) -> int:
    """Pairs of which one card lies under the other, the worse when they are of one rank; and cards that need a pair."""
    ranks = [rank_of(pile[0]) for pile in start.tableau]
    covering: list[set[int]] = [set() for _ in ranks]
    blocked: Counter[int] = Counter()
    for slot, rank in reversed(list(enumerate(ranks))):
        covering[slot] = {far for near in piles_of(rules).tableau[slot].covered_by for far in (near, *covering[near])}
        blocked[rank] += sum(rank + ranks[above] == rules.total for above in covering[slot])
    return sum(count * (count + 1) for count in blocked.values()) + 2 * sum(rank != rules.total for rank in ranks)


def _left_by_hasty_play(rules: Rules, start: Position) -> int:
    """The cards left in some games in which any card that fits is played."""
    # Of this generator, only `random` is promised to give the same numbers in every Python.
    chance, total = Random(0).random, 0
    ranks, covers = [rank_of(pile[0]) for pile in start.tableau], [rule.covered_by for rule in piles_of(rules).tableau]
    neighbours = {
        top: [slot for slot, rank in enumerate(ranks) if (rank - top) % rules.ranks in (1, rules.ranks - 1)]
        for top in range(1, rules.ranks + 1)
    }
    turned_up = [rank_of(card) for card in (start.foundations[0][-1], *start.stock)]
    for _ in range(_HASTY_GAMES):
        left = set(range(len(ranks)))
        for top in turned_up:
            while fitting := [slot for slot in neighbours[top] if slot in left and left.isdisjoint(covers[slot])]:
                played = fitting[int(chance() * len(fitting))]
                left.remove(played)
                top = ranks[played]
        total += len(left)
    return total
