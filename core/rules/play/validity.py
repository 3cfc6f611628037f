"""Checks that a position fits its game. Compiled code has no bounds checks, and relies on everything checked here."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from core.cards import ACE, RANK_NAMES, Card, Pile, Unnamed, format_card, format_cards, rank_of
from core.errors import PositionError
from core.rules.model.piles import PileRules
from core.rules.model.position import DISCARD, STOCK, WASTE, Area, Place, Position
from core.rules.model.words import Effect, Family, Shows, Start
from core.rules.play.dealing import SEED_LIMIT
from core.rules.play.families import referee_for
from core.rules.play.referee import occupied
from core.rules.play.view import awaits_shuffle
from core.rules.spec.record import Rules, piles_of
from core.text.words import counted

_MOST_CARDS_NAMED = 8


class PileError(PositionError):
    """A fault that lies in one pile, so that a reader can point to its line."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.place = place


def check_position(rules: Rules, position: Position) -> None:
    """Raise PositionError unless the position is safe to play and to solve under these rules."""
    check_cards_in_play(rules, position)
    check_discards(rules, position)
    if referee_for(rules).settle(position) != position:
        raise PositionError("a gap is still to be refilled, or a finished suit to be taken off")


def check_cards_in_play(rules: Rules, position: Position) -> None:
    """Everything but the discards, and what the rules would put right by themselves."""
    piles = piles_of(rules)
    _check_areas(rules, piles, position)
    _check_deck(rules, position)
    _check_counters(rules, position)
    _check_sizes(rules, piles, position)
    _check_faces(rules, piles, position)
    if rules.family is Family.BUILD:
        for place in position.places(Area.FOUNDATION):
            _check_foundation(rules, piles, position, place)
        for place, rule in piles.of(Area.TABLEAU):
            if rule.anchored and len(position.pile(place)) > 1:
                _check_foundation(rules, piles, position, place)
    elif rules.family is Family.CLOCK:
        _check_clock(rules, position)
    elif piles.deal.starts_foundations and not position.foundations[0]:
        raise PositionError(f"the foundation is empty, but {rules.name} starts with a card on it")


def check_discards(rules: Rules, position: Position) -> None:
    named = [card for card in position.discard if not isinstance(card, Unnamed)]
    blanks = [card for card in position.cards() if isinstance(card, Unnamed)]
    if not could_fill_discards(rules, named, blanks, len(position.discard) - len(named)):
        raise PileError(f"{some_cards(position.discard)} cannot be all that was discarded in {rules.name}", DISCARD)


def has_discards(rules: Rules) -> bool:
    return piles_of(rules).discard.exists


def could_be_discarded(rules: Rules, cards: Sequence[Card]) -> bool:
    """Whether whole moves of the game can account for these discards."""
    if rules.family is Family.GAPS:
        return list(map(rank_of, cards)) == [ACE] * 4
    piles = piles_of(rules)
    if piles.deal.unused:
        return len(cards) >= piles.deal.unused
    if not cards or not has_discards(rules):
        return not cards
    if piles.row.is_drawn:
        sizes = {
            Effect.BETWEEN: piles.row.distances[0] - 1,
            Effect.ALL: piles.row.distances[0] + 1,
            Effect.NOTHING: len(cards) + 1,
        }
        one, other = sizes[piles.row.suit_match], sizes[piles.row.rank_match]
        return any(rest % other == 0 for rest in range(len(cards), -1, -one))
    if rules.family is not Family.MATCH:
        return True
    # No rank is in two sets, so each set can be counted off by itself.
    counts = Counter(map(rank_of, cards))
    for ranks in piles.discarding.sets:
        counts.subtract(ranks * (counts[ranks[0]] // ranks.count(ranks[0])))
    return not any(counts.values())


def could_fill_discards(rules: Rules, named: Sequence[Card], pool: Sequence[Card], count: int) -> bool:
    """Whether whole moves can account for the named discards together with some `count` cards of the pool."""
    if count in (0, len(pool)) or rules.family is Family.ROW:
        return could_be_discarded(rules, [*named, *pool[:count]])
    # In Clock the turned cards say which pile is next, so none can be left open.
    if rules.family is not Family.MATCH:
        return False
    sets = piles_of(rules).discarding.sets
    least, most = Counter(map(rank_of, named)), Counter(map(rank_of, [*named, *pool]))
    sizes = {0}
    for ranks in sets:
        fewest_sets = max(-(-least[rank] // ranks.count(rank)) for rank in ranks)
        most_sets = min(most[rank] // ranks.count(rank) for rank in ranks)
        sizes = {size + times * len(ranks) for size in sizes for times in range(fewest_sets, most_sets + 1)}
    return len(named) + count in sizes and least.keys() <= set().union(*sets)


def some_cards(cards: Sequence[Card]) -> str:
    others = len(cards) - _MOST_CARDS_NAMED
    return format_cards(cards[:_MOST_CARDS_NAMED]) + (f" and {others} more" if others > 0 else "")


def missing_cards(rules: Rules, cards: Sequence[Card]) -> Pile:
    return tuple((Counter(rules.deck) - Counter(cards)).elements())


def say_missing(cards: Pile) -> str:
    return f"{some_cards(cards)} {'is' if len(cards) == 1 else 'are'} missing"


def _check_areas(rules: Rules, described: PileRules, position: Position) -> None:
    wanted = {
        "foundation": (len(described.foundations), position.foundations),
        "cell": (len(described.cells), position.cells),
        "reserve": (len(described.reserves), position.reserves),
    }
    if rules.family is not Family.ROW:
        wanted["tableau pile"] = (len(described.tableau), position.tableau)
    for noun, (count, piles) in wanted.items():
        if len(piles) != count:
            raise PositionError(f"{rules.name} has {counted(count, noun)}, not {len(piles)}")
    if len(position.face_down) != len(position.tableau):
        raise PositionError("every tableau pile needs its count of face-down cards")
    for place in (STOCK, WASTE, DISCARD):
        if position.pile(place) and not described.at[place].exists:
            raise PileError(f"{rules.name} has no {place.area.name.lower()} pile", place)


def _check_deck(rules: Rules, position: Position) -> None:
    cards = position.cards()
    if any(type(card) not in (int, Unnamed) or not 0 <= card < 52 for card in cards):
        raise PositionError("the position holds something that is not a card")
    if sorted(cards) == sorted(rules.deck):
        return
    if extra := tuple((Counter(cards) - Counter(rules.deck)).elements()):
        raise PositionError(f"the deck of {rules.name} has no room for {some_cards(extra)}")
    raise PositionError(say_missing(missing_cards(rules, cards)))


def bases_of(rules: Rules) -> Sequence[int]:
    """The ranks that can start the foundations."""
    deal = piles_of(rules).deal
    if rules.family is Family.BUILD and (deal.start in (Start.CARD, Start.FELLOWS) or deal.player_chooses_base):
        return range(1, rules.ranks + 1)
    return (2,) if deal.start is Start.TWOS else (ACE,)


def last_pass(rules: Rules) -> int:
    return piles_of(rules).draw.passes or 1


def pauses_after_discard(rules: Rules) -> bool:
    row = piles_of(rules).row
    return row.is_drawn and not row.recheck


def _check_counters(rules: Rules, position: Position) -> None:
    if not 1 <= position.pass_number <= last_pass(rules):
        raise PositionError(f"{rules.name} has no pass {position.pass_number}")
    if position.base not in bases_of(rules):
        raise PositionError(f"the foundations of {rules.name} cannot start from rank {position.base}")
    if position.base != ACE and piles_of(rules).awaits_base(position):
        raise PositionError(f"{rules.name} has no base until a card is on a foundation")
    if not 0 <= position.seed < (SEED_LIMIT if awaits_shuffle(piles_of(rules), position) else 1):
        raise PositionError(f"{rules.name} has no shuffle to come that the seed {position.seed} could fix")
    if position.compared and not pauses_after_discard(rules):
        raise PositionError(f"{rules.name} never waits for a draw before comparing")


def _check_sizes(rules: Rules, piles: PileRules, position: Position) -> None:
    if rules.family is Family.ROW and (not all(position.tableau) or not (position.tableau or piles.stock.exists)):
        raise PositionError("the row has a gap, or no cards")
    for place, pile in occupied(position, Area.CELL, Area.RESERVE, Area.TABLEAU):
        size = piles.at[place].capacity
        if size is not None and len(pile) > size:
            raise PileError(f"{place} holds at most {counted(size, 'card')}, not {some_cards(pile)}", place)
    if len(position.waste) > 1 and piles.draw.waits_for_waste:
        raise PileError(f"the waste holds only the turned card, not {some_cards(position.waste)}", WASTE)
    undealt = len(position.stock) + len(position.waste)
    if undealt > piles.stock.dealt:
        holder = "the stock and waste hold" if position.waste else "the stock holds"
        message = f"{holder} {undealt} cards, but {rules.name} leaves only {piles.stock.dealt} for the stock"
        raise PileError(message, STOCK if position.stock else WASTE)


def _check_faces(rules: Rules, piles: PileRules, position: Position) -> None:
    for slot, (pile, hidden) in enumerate(zip(position.tableau, position.face_down, strict=True)):
        place, rule = Place(Area.TABLEAU, slot), piles.tableau[slot]
        if not 0 <= hidden <= len(pile):
            raise PileError(f"{place} cannot have {hidden} cards face down", place)
        if rule.shows is Shows.NONE:
            if hidden != len(pile):
                raise PileError(f"every card of {place} must be face down", place)
            continue
        covering = [card for cover in rule.covered_by for card in position.tableau[cover]]
        if covering and not pile:
            raise PileError(f"the card at {place} cannot be gone while {format_card(covering[0])} lies on it", place)
        if covering and hidden < rule.dealt_face_down:
            raise PileError(f"{format_card(pile[0])} is covered, so it must be face down", place)
        if hidden and not any(other.dealt_face_down for other in piles.tableau):
            raise PileError(f"{format_card(pile[0])} is face down, but {rules.name} has no face-down cards", place)
        if hidden and hidden == len(pile) and not covering:
            raise PileError(f"{format_card(pile[-1])} is the top card of {place}, so it cannot be face down", place)


def _check_foundation(rules: Rules, piles: PileRules, position: Position, place: Place) -> None:
    rule, pile, names = piles.at[place], position.pile(place), piles.names[position.base]
    noun = "a place of the gallery" if rule.anchored else "a foundation"
    if rule.collects and 0 < len(pile) < (rule.capacity or 0):
        raise PileError(f"a foundation of {rules.name} is empty or a whole suit, not {some_cards(pile)}", place)
    if not pile and rule.sequence.starter is not None and not rule.gives_to:
        raise PileError(
            f"{place} is empty, but {rules.name} starts it with {format_card(min(rule.takes.empty))}", place
        )
    if pile and names[pile[0]] not in rule.takes.empty:
        first = RANK_NAMES[piles.starting_rank(place, position.base) or 0] or "first"
        raise PileError(
            f"{noun} cannot start with {format_card(pile[0])}: list all its cards, from the {first} up", place
        )
    for height, (under, card) in enumerate(pairwise(pile), 1):
        if names[card] not in rule.takes.on[names[under]] or height == rule.capacity:
            raise PileError(f"{format_card(card)} cannot follow {format_card(under)} on {noun}", place)
    for card in pile if rule.follows is not None else ():
        if rank_of(card) not in map(rank_of, position.foundations[rule.follows or 0]):
            raise PileError(
                f"{format_card(card)} cannot be home before a card of its rank is on the foundation before", place
            )


def _check_clock(rules: Rules, position: Position) -> None:
    """Each turned card, and the start, lets its pile give up one card."""
    turned = Counter(rank_of(card) - 1 for card in position.discard)
    turned[rules.ranks - 1] += 1
    for slot, pile in enumerate(position.tableau):
        if len(pile) + turned[slot] < 4:
            place = Place(Area.TABLEAU, slot)
            gone = f", with {some_cards(position.discard)} turned" if position.discard else ""
            raise PileError(f"{place} cannot be down to {counted(len(pile), 'card')}{gone}", place)
