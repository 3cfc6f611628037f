"""The descriptions of the piles as flat arrays, which every generic space of a game shares and none changes."""

from functools import lru_cache
from itertools import accumulate, permutations, product
from math import comb, prod

from core.cards import ACE, KING, Card, make_card
from core.rules import STOCK, WASTE, Area, Rules, piles_of
from core.rules.model import card_tables
from core.rules.model.card_tables import CardSet, CardTable, Takes, of_ranks
from core.rules.model.patterns import Course
from core.rules.model.piles import DiscardRule, PileRule
from core.rules.model.words import Build
from core.rules.play.safety import safety_of
from core.solver.engine.memory import ints, words
from core.solver.spaces.piles.faces import NOTHING, face_of, mask_of, ranks_of
from core.solver.spaces.piles.packing import FROM_STOCK, FROM_WASTE

_AREAS = (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.FOUNDATION, Area.DISCARD)


@lru_cache(maxsize=256)
def _masks(table: CardTable, empty: CardSet = frozenset()) -> tuple[int, ...]:
    """By face."""
    masks, known = [0] * 64, {cards: mask_of(cards) for cards in set(table)}
    for card, cards in enumerate(table):
        masks[face_of(card)] = known[cards]
    masks[NOTHING] = mask_of(empty)
    return tuple(masks)


class Tables:
    """Piles are numbered by area: tableau, cells, reserves, foundations, discards.

    Piles that play alike share a number, their "kind", and a pile's "peers" are those of its kind.
    A set of piles is a mask, which has room for the tableau and the cells.
    """

    def __init__(self, rules: Rules) -> None:
        self.piles = piles = piles_of(rules)
        self.places, self._rules = zip(*piles.of(*_AREAS), strict=True)
        counts = (len(list(piles.of(area))) for area in _AREAS)
        self.tableau_end, self.cells_end, self.reserves_end, self.homes_end, self.pile_count = accumulate(counts)
        self.capacities = ints(0)
        self.capacities.extend(len(rules.deck) if rule.capacity is None else rule.capacity for rule in self._rules)
        self._sort_into_kinds()
        self._trace_routes()
        self._note_dealing()
        self._note_discarding(len(rules.deck))
        self._note_foundations(rules)
        self._note_order()
        self._note_partners()

    def _sort_into_kinds(self) -> None:
        covering = {cover for rule in self.piles.tableau for cover in rule.covered_by}
        kinds: list[int] = []
        self.kinds, self.peers = ints(self.pile_count), words(self.pile_count)
        # By 64 times the kind, plus the top card: what the pile takes, and what moves along on that card.
        self.takes, self.riders = words(0), words(0)
        for pile, (place, rule) in enumerate(zip(self.places, self._rules, strict=True)):
            is_unique = place.area is Area.RESERVE or pile in covering or rule.covered_by
            like = (kind for kind, first in enumerate(kinds) if self._is_like(pile, first) and first not in covering)
            self.kinds[pile] = len(kinds) if is_unique else next(like, len(kinds))
            if self.kinds[pile] == len(kinds):
                kinds.append(pile)
                self.takes.extend(_masks(rule.takes.on, rule.takes.empty))
                self.riders.extend(_masks(rule.lifts.riders))
        for pile in range(self.cells_end):
            self.peers[pile] = sum(
                1 << other for other in range(self.cells_end) if self.kinds[other] == self.kinds[pile]
            )
        # By face, those on which some tableau pile takes it.
        self.parents = words(64)
        for table in {rule.takes.on for rule in self.piles.tableau}:
            for under, cards in enumerate(table):
                for card in cards:
                    self.parents[face_of(card)] |= 1 << face_of(under)
        # Whether the parents of each card are of one rank, so that moving a card from one to another changes little.
        self.parents_are_alike = all(ranks_of(parents).bit_count() <= 4 for parents in self.parents)
        self.telling_bits = 15 + sum(bit for bit in (16, 32) if self._tells_apart(bit))
        self.lifts_only_whole = sum(1 << pile for pile, rule in enumerate(self.piles.tableau) if rule.lifts.only_whole)
        self.lifts_top_card = sum(1 << pile for pile, rule in enumerate(self.piles.tableau) if rule.lifts.or_top_card)
        self.covers = words(self.pile_count)
        for pile, rule in enumerate(self.piles.tableau):
            self.covers[pile] = sum(1 << cover for cover in rule.covered_by)
        # These include the covers of covers. A pile is covered only by later ones.
        self.all_covers = self.covers[:]
        for pile, rule in reversed(list(enumerate(self.piles.tableau))):
            for cover in rule.covered_by:
                self.all_covers[pile] |= self.all_covers[cover]

    def _tells_apart(self, bit: int) -> bool:
        """Whether cards that differ only in this bit of their face build differently."""
        kinds = {self.kinds[pile] for pile in range(self.tableau_end)}
        builds = (table[64 * kind : 64 * kind + 63] for table in (self.takes, self.riders) for kind in kinds)
        cards = [face for face in range(63) if face % 16 < self.piles.ranks]
        return self.piles.collects or any(masks[face] != masks[face ^ bit] for masks in builds for face in cards)

    def _is_like(self, pile: int, other: int) -> bool:
        one, another = self._rules[pile], self._rules[other]
        return self.places[pile].area is self.places[other].area and one.plays_like(another)

    def _trace_routes(self) -> None:
        """By source: the piles to which its cards may go, onto a card or into a space; the foundations, from bit 0."""
        self.onto, self.into, self.homeward = words(FROM_STOCK + 1), words(FROM_STOCK + 1), words(FROM_STOCK + 1)
        self.discards = ints(FROM_STOCK + 1)
        sources = [*enumerate(self.places), (FROM_WASTE, WASTE), (FROM_STOCK, STOCK)]
        routes: dict[str, tuple[int, int, int]] = {}
        for source, place in sources:
            giver = self.piles.at[place]
            routes[giver.name] = routes.get(giver.name) or self._routes_from(giver.name)
            self.onto[source], self.into[source], self.homeward[source] = routes[giver.name]
            self.discards[source] = Area.DISCARD in giver.gives_to
            if place.area is Area.FOUNDATION:
                self.homeward[source] &= ~(1 << source - self.reserves_end)

    def _routes_from(self, name: str) -> tuple[int, int, int]:
        onto = sum(1 << pile for pile, rule in enumerate(self._rules[: self.homes_end]) if name in rule.takes_from)
        into = sum(
            1 << pile for pile, rule in enumerate(self._rules[: self.cells_end]) if name in rule.space_takes_from
        )
        return onto & (1 << self.cells_end) - 1, into, onto >> self.reserves_end

    def _note_dealing(self) -> None:
        draw = self.piles.draw
        self.deal_targets = ints(0)
        self.deal_targets.extend(map(self.places.index, () if draw.turns_to_waste else draw.onto))
        self.last_targets = ints(0)
        self.last_targets.extend(map(self.places.index, draw.last_onto))
        # Pairs of a pile and a source for refilling it, in the order in which they are tried.
        numbers = {WASTE: FROM_WASTE, STOCK: FROM_STOCK} | {place: pile for pile, place in enumerate(self.places)}
        self.refills = ints(0)
        for place, rule in self.piles.refilled:
            for source in rule.refilled_from if place != WASTE else ():
                self.refills.extend([numbers[place], numbers[source]])

    def _note_discarding(self, deck_size: int) -> None:
        sets = self.piles.discarding.sets
        # The faces that each card of a set may have, and a 0 after each set.
        self.sets = words(0)
        for ranks in sets:
            for faces in _ways_to_make(ranks, self.piles.discarding):
                self.sets.extend([*faces, 0])
        self.needs_company = self.piles.discarding.needs_higher_card
        self.beside = words(0)
        self.beside.extend(_masks(card_tables.higher_in_suit(self.piles.ranks)))
        of_a_rank = deck_size // self.piles.ranks
        self.most_sets = sum(prod(comb(of_a_rank, ranks.count(rank)) for rank in set(ranks)) for ranks in sets)

    def _note_foundations(self, rules: Rules) -> None:
        homes = self.piles.foundations
        # Where a card has but one place on the foundations, the cards that are left tell how they stand.
        self.homes_are_implied = Area.FOUNDATION in self.piles.alike and all(map(_is_one_sequence, homes[:1]))
        self.suit_starters = mask_of({card for rule in homes for card in rule.takes.empty})
        self.homes_give_back = self.piles.gives_back
        safety = safety_of(rules)
        # By twice the face: two sets, of which either, once home, makes it safe there.
        self.spare_after = words(128)
        for card, choices in enumerate(safety.spare_after if safety else ()):
            for choice, needed in enumerate(choices):
                self.spare_after[2 * face_of(card) + choice] = mask_of(needed)
        self.follows = any(rule.follows is not None for rule in homes)

    def _note_order(self) -> None:
        """By face, for scores: how soon it can go home, all that can go sooner, and those that it waits for."""
        self.heights, self.lower, self.earlier = ints(64), words(64), words(64)
        goals = [*(rule for rule in self.piles.tableau if rule.anchored), *self.piles.foundations]
        plain = card_tables.along(Course(ACE, None, KING), KING, Build.SUIT)
        tables = (
            [rule.takes for rule in goals] if self.piles.foundations and self.piles.foundations[0].capacity else [plain]
        )
        for takes in dict.fromkeys(tables):
            for card, (height, earlier) in _order_of(takes).items():
                face = face_of(card)
                if not self.lower[face] or height < self.heights[face]:
                    self.heights[face], self.earlier[face], self.lower[face] = height, earlier, 1
        by_height = [
            sum(1 << face for face in range(64) if self.lower[face] and self.heights[face] < height)
            for height in range(KING)
        ]
        for face in range(64):
            self.lower[face] = by_height[self.heights[face]]

    def _note_partners(self) -> None:
        """By face, for the coach: those that go home directly after it, and those that it goes on or leaves with."""
        self.next_home, self.partners = words(64), words(64)
        for table in {rule.takes.on for rule in self.piles.foundations}:
            for under, cards in enumerate(table):
                self.next_home[face_of(under)] |= mask_of(cards)
                for card in cards:
                    self.partners[face_of(card)] |= 1 << face_of(under)
        for ranks in self.piles.discarding.sets:
            for rank, other in permutations(ranks, 2):
                for card in of_ranks([rank]):
                    self.partners[face_of(card)] |= mask_of(of_ranks([other]))


def _ways_to_make(ranks: tuple[int, ...], rule: DiscardRule) -> list[tuple[int, ...]]:
    """Each way is a mask of faces for each card of the set. Where suits matter, each mask is one card."""
    if not rule.same_suit and ranks not in rule.in_different_suits:
        return [tuple(mask_of(of_ranks([rank])) for rank in ranks)]
    choices = (suits for suits in product(range(4), repeat=len(ranks)) if rule.allows_suits(ranks, suits))
    return sorted({tuple(sorted(1 << face_of(card) for card in map(make_card, ranks, suits))) for suits in choices})


@lru_cache(maxsize=256)
def _order_of(takes: Takes) -> dict[Card, tuple[int, int]]:
    """For each card that a foundation takes: the fewest cards under it there, and the faces that may be among those."""
    order = dict.fromkeys(takes.empty, (0, 0))
    layer = list(order)
    while layer:
        reached: dict[Card, tuple[int, int]] = {}
        for under in layer:
            height, earlier = order[under]
            for card in takes.on[under] - order.keys():
                reached[card] = (height + 1, reached.get(card, (0, 0))[1] | earlier | 1 << face_of(under))
        order |= reached
        layer = list(reached)
    return order


def _is_one_sequence(rule: PileRule) -> bool:
    followers = [card for cards in rule.takes.on for card in cards]
    return max(map(len, rule.takes.on)) <= 1 and len(followers) == len(set(followers) - rule.takes.empty)


tables_of = lru_cache(maxsize=64)(Tables)
