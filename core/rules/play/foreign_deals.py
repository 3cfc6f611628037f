"""Which games other programs' deal numbers are for, and the order in which those programs deal them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from core.cards import ACE, SPADES, Card, make_card, rank_of
from core.dealing.deal import GREEN_FELT, MICROSOFT, PYSOL
from core.dealing.other_programs import PILE_SIZES, SUIT_ORDERS
from core.errors import BadInputError
from core.rules.model.piles import by_rows
from core.rules.model.position import Area, Position
from core.rules.model.words import Family, Lift, Spaces, Start
from core.rules.spec.record import Rules, piles_of
from core.text.words import listed


class _Layout(NamedTuple):
    """What a game deals, and where each card of the tableau goes in turn."""

    # A game that is laid out so, for a message.
    example: str
    order: tuple[int, ...]
    start: Start = Start.NONE
    # Where a draw puts cards, if there is a stock.
    draws_onto: Area | None = None
    decks: int = 1
    hides: bool = False
    # Tells apart games that we lay out alike and the other program does not.
    only_if: Callable[[Rules], bool] = lambda _: True

    def fits(self, rules: Rules) -> bool:
        piles, sizes = piles_of(rules), tuple(map(self.order.count, range(max(self.order) + 1)))
        # The long piles can change places unless each pile has its own count of face-down cards.
        is_uniform = piles.face_down_counts == tuple(size - 1 if self.hides else 0 for size in piles.pile_sizes)
        can_move = is_uniform and tuple(sorted(sizes, reverse=True)) == piles.pile_sizes
        has_cards = rules.ranks == 13 and rules.suits in (SUIT_ORDERS if self.decks > 1 else (4,))
        draws_onto = piles.draw.onto[0].area if piles.draw.onto else None
        is_alike = (piles.deal.start, draws_onto, rules.decks) == (self.start, self.draws_onto, self.decks)
        has_extras = piles.reserves or piles.row_sizes or any(rule.course for rule in piles.foundations)
        is_alike = is_alike and not has_extras and self.hides >= any(piles.face_down_counts)
        return (sizes == piles.pile_sizes or can_move) and has_cards and is_alike and self.only_if(rules)


def _rounds(*rounds: Iterable[int]) -> tuple[int, ...]:
    return tuple(chain(*rounds))


def _rows(*sizes: int) -> tuple[int, ...]:
    return tuple(by_rows(sizes))


def is_like_canister(rules: Rules) -> bool:
    """FreeCell's piles with no cells, but not FreeCell's moves: runs move, or a space takes only some cards."""
    piles = piles_of(rules)
    has_other_moves = piles.family is Family.BUILD and any(
        rule.lift is not Lift.ONE or rule.spaces is not Spaces.ANY for rule in piles.tableau
    )
    return piles.pile_sizes == PILE_SIZES and has_other_moves and not (piles.cells or piles.deal.plays_home)


# A game is dealt by the first that fits it.
_LAYOUTS = {
    PYSOL: (
        _Layout(
            "Klondike", _rounds(*(range(6, row, -1) for row in (*range(6), -1))), draws_onto=Area.WASTE, hides=True
        ),
        _Layout("Canister", _rounds(*[range(8)] * 6, range(2, 6)), only_if=is_like_canister),
        _Layout("FreeCell", _rows(*PILE_SIZES)),
        _Layout(
            "Spider", _rounds(*[range(10)] * 4, (0, 3, 6, 9), range(10)), draws_onto=Area.TABLEAU, decks=2, hides=True
        ),
        _Layout("Golf", _rows(*[5] * 7), Start.CARD, Area.FOUNDATION),
        _Layout("Black Hole", _rows(*[3] * 17), Start.ACE_OF_SPADES),
        _Layout("Yukon", _rounds(*(range(row, 7) for row in (*range(1, 7), 1, 1, 1, 1, 0))), hides=True),
        _Layout("Simple Simon", _rounds(*map(range, (9, 8, 7, 6, 5, 4, 3, 10)))),
        _Layout("Eight Off", _rows(*[6] * 8)),
        _Layout("Seahaven Towers", _rows(*[5] * 10)),
        _Layout("Beleaguered Castle", _rows(*[6] * 8), Start.ACES),
        _Layout("La Belle Lucie", _rounds(*[range(17)] * 3, [17])),
    ),
    GREEN_FELT: (_Layout("Klondike", _rows(*range(1, 8)), draws_onto=Area.WASTE, hides=True),),
}


def dealt_as(
    scheme: str, rules: Rules, deck: Sequence[Card], lay_out: Callable[[Sequence[Card]], Position]
) -> Position:
    """The table that this kind of deal number makes of its deck. `lay_out` deals in our own order."""
    if scheme == MICROSOFT:
        _check_like_freecell(rules)
    if scheme not in _LAYOUTS:
        return lay_out(deck)
    layout = next((layout for layout in _LAYOUTS[scheme] if layout.fits(rules)), None)
    if layout is None:
        games = listed((layout.example for layout in _LAYOUTS[scheme]), "or")
        raise BadInputError(f"{scheme}: deals need a game laid out as {games}, and {rules.name} is not")
    dealt = piles_of(rules)
    if dealt.deal.plays_home:
        return lay_out(deck)  # We deal such a game by rows too.
    starters = _starters(layout, deck)
    cards = [card for card in deck if card not in starters]
    piles: list[list[Card]] = [[] for _ in dealt.pile_sizes]
    for number, card in zip(layout.order, cards, strict=False):
        piles[number].append(card)
    ours = list(range(len(piles)))
    if tuple(map(len, piles)) != dealt.pile_sizes:
        ours.sort(key=lambda number: -len(piles[number]))
    position = lay_out([*starters, *(card for number in ours for card in piles[number]), *cards[len(layout.order) :]])
    # Each pile goes back to its place in the other program, where moves and draws across the piles expect it.
    theirs = [ours.index(number) for number in range(len(piles))]
    return position._replace(
        tableau=tuple(position.tableau[number] for number in theirs),
        face_down=tuple(position.face_down[number] for number in theirs),
    )


def _starters(layout: _Layout, deck: Sequence[Card]) -> list[Card]:
    if layout.start is Start.CARD:
        return [deck[len(layout.order)]]
    if layout.start is Start.ACES:
        return [card for card in deck if rank_of(card) == ACE]
    return [make_card(ACE, SPADES)] if layout.start is Start.ACE_OF_SPADES else []


def _check_like_freecell(rules: Rules) -> None:
    piles = piles_of(rules)
    if piles.pile_sizes != PILE_SIZES or piles.deal.plays_home or len(set(rules.deck)) != len(rules.deck):
        raise BadInputError(f"ms: deals need a game laid out as FreeCell, and {rules.name} is not")
    if piles.stock.dealt or len(rules.deck) != sum(PILE_SIZES):
        raise BadInputError(f"ms: deals need all 52 cards on the tableau, unlike {rules.name}")
