"""Dealing a shuffled deck onto the table, and gathering the tableau to deal it again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from zlib import crc32

from core.cards import ACE, SPADES, UNSEEN, Blank, Card, Pile, Reshuffled, make_card, rank_of, suit_of
from core.dealing import Shuffle, shuffle_deck
from core.rules.model.piles import PileRules, by_rows
from core.rules.model.position import Position
from core.rules.model.words import Family, SinkKings, Start


def set_out(piles: PileRules, deck: Sequence[Card]) -> Position:
    """Starting cards, reserves, the tableau by columns, cells; the rest is the stock."""
    cards, deal = list(deck), piles.deal
    foundations = _take_starters(piles, cards)
    base = rank_of(foundations[0][0]) if deal.starts_foundations and piles.family is Family.BUILD else ACE
    dealing = iter(cards)
    reserves = tuple([tuple(islice(dealing, pile.dealt)) for pile in piles.reserves])
    if deal.plays_home:
        tableau = _deal_playing(piles, dealing, foundations, base)
    else:
        tableau = tuple([tuple(islice(dealing, size)) for size in piles.pile_sizes])
    if deal.sink_kings is not SinkKings.NO:
        tableau = tuple(_with_kings_sunk(piles, pile) for pile in tableau)
    cells = tuple([tuple(islice(dealing, pile.dealt)) for pile in piles.cells])
    position = Position(tableau, piles.face_down_counts, tuple(foundations), cells, reserves, tuple(dealing), base=base)
    if deal.unused:
        return position._replace(stock=(), discard=tuple(sorted(position.stock)))
    return position._replace(seed=crc32(bytes(deck))) if piles.shuffles else position


def _take_starters(piles: PileRules, cards: list[Card]) -> list[Pile]:
    """Take the cards that start the foundations out of the deck, and return the foundations."""
    start = piles.deal.start
    starters: list[Card | None] = [rule.course.starter for rule in piles.foundations if rule.course]
    if start is Start.CARD:
        starters = [cards[0]]
    elif start is Start.ACE_OF_SPADES:
        starters = [make_card(ACE, SPADES)]
    elif piles.deal.starts_foundations:
        rank = {Start.ACES: ACE, Start.TWOS: 2, Start.FELLOWS: rank_of(cards[0])}[start]
        starters = [*sorted((card for card in cards[start is Start.FELLOWS :] if rank_of(card) == rank), key=suit_of)]
    # The first card of the deck stays where it is if its fellows start, though one may be its double.
    taken: list[Pile] = [
        () if card is None else (cards.pop(cards.index(card, start is Start.FELLOWS)),) for card in starters
    ]
    return taken + [()] * (len(piles.foundations) - len(taken))


def _deal_playing(piles: PileRules, dealing: Iterator[Card], foundations: list[Pile], base: int) -> tuple[Pile, ...]:
    """By rows. A card that a foundation takes goes there, and its pile misses that turn."""
    tableau: list[Pile] = [()] * len(piles.tableau)
    names = piles.names[base]
    for pile_number, card in zip(by_rows([rule.dealt for rule in piles.tableau]), dealing, strict=False):
        for slot, (rule, pile) in enumerate(zip(piles.foundations, foundations, strict=True)):
            if (
                names[card] in (rule.takes.on[names[pile[-1]]] if pile else rule.takes.empty)
                and len(pile) != rule.capacity
            ):
                foundations[slot] += (card,)
                break
        else:
            tableau[pile_number] += (card,)
    return tuple(tableau)


def _with_kings_sunk(piles: PileRules, pile: Pile) -> Pile:
    if piles.deal.sink_kings is SinkKings.SLIDE:
        return tuple(sorted(pile, key=lambda card: rank_of(card) != piles.ranks))
    cards = list(pile)
    kings = [depth for depth, card in enumerate(pile) if rank_of(card) == piles.ranks]
    for sunk, depth in enumerate(kings):
        cards[sunk], cards[depth] = cards[depth], cards[sunk]
    return tuple(cards)


# Seeds lie below this, which leaves room in 64 bits for the number of the redeal.
SEED_LIMIT = 10**18


def shuffle_key(seed: int, pass_number: int) -> int:
    return seed << 3 | pass_number - 1


def shuffled(cards: Iterable[Card], position: Position) -> list[Card]:
    """From sorted order, so that only the seed, the redeal's number and which cards are left decide the result."""
    in_order = sorted(cards)
    if position.seed == UNSEEN:
        return [UNSEEN] * len(in_order)
    order = shuffle_deck(range(len(in_order)), Shuffle(), shuffle_key(position.seed, position.pass_number))
    dealt = [in_order[place] for place in order]
    return list(map(Reshuffled, dealt)) if isinstance(position.seed, Blank) else dealt


def in_next_pass(piles: PileRules, position: Position) -> Position:
    if piles.draw.passes is None:
        return position
    pass_number = position.pass_number + 1
    return position._replace(pass_number=pass_number, seed=position.seed if pass_number < piles.draw.passes else 0)


def redeal_refusal(piles: PileRules, position: Position) -> str | None:
    return None if piles.has_redeal_left(position) else "there is no redeal left"


def redealt(piles: PileRules, position: Position) -> Position:
    """Each pile gets the face-down cards that it was first dealt, as far as they leave its top card showing."""
    assert piles.redeal is not None
    cards = [card for pile in position.tableau for card in (pile[::-1] if piles.redeal.from_top else pile)]
    tableau: list[list[Card]] = [[] for _ in position.tableau]
    for pile_number, card in zip(
        piles.redeal.order, shuffled(cards, position) if piles.shuffles else cards, strict=False
    ):
        tableau[pile_number].append(card)
    face_down = (
        min(rule.dealt_face_down, max(len(pile) - 1, 0)) for rule, pile in zip(piles.tableau, tableau, strict=True)
    )
    return in_next_pass(piles, position._replace(tableau=tuple(map(tuple, tableau)), face_down=tuple(face_down)))
