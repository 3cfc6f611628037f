"""Why cards are played or removed in a matching game. Each function yields what is true, the most telling first."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from core.cards import ACE, Card, rank_of
from core.coach.reasons.trace import Play, Trace, pile_name, top_of
from core.rules import DISCARD, DRAW, UNSEEN, Area, Place, Position, Transfer
from core.rules.model.card_tables import higher_in_suit
from core.text.words import counted


def neighbour_reasons(trace: Trace) -> Iterator[str]:
    """Golf, TriPeaks and Black Hole."""
    play = trace.play
    yield from _turns(trace)
    if play.lands_in(Area.FOUNDATION):
        yield from kept_to_lead_on(trace)
    run = list(takewhile(lambda later: later.lands_in(Area.FOUNDATION), trace.later))
    opened = _opened(trace)
    if run and run[0].cards[0] in opened:
        yield f"frees {trace.the(run[0].cards[0])} to go next"
    if play.lands_in(Area.FOUNDATION) and run:
        # Only a run that is seen to end is counted.
        ends = len(run) < len(trace.later) and trace.later[len(run)].is_draw
        if ends and len(run) > 2:
            yield f"leads on to {len(run)} more cards"
        yield f"leads on to {trace.the(*(later.cards[0] for later in run[:2]))}"
    if play.source.area is Area.CELL and not play.lands_in(Area.CELL):
        yield "frees a cell"
    if play.lands_in(Area.FOUNDATION) and trace.rest[:1] == (DRAW,) and not trace.piles.overlaps:
        yield "clears one more card before the draw"
    yield from _clears(trace, opened)
    yield "only changes its place"


def kept_to_lead_on(trace: Trace) -> Iterator[str]:
    """A card that could go now is left, and later leads on to one that the line has no earlier use for."""
    passed_over = {other.cards[0] for other in trace.other_plays() if other.lands_in(Area.FOUNDATION)}
    # A card that goes next but one in the same run is only being taken in its turn.
    waited = trace.later if trace.play.is_draw else trace.later[2:]
    for play, following in pairwise(waited):
        if play.lands_in(Area.FOUNDATION) and following.lands_in(Area.FOUNDATION) and play.cards[0] in passed_over:
            yield f"keeps {trace.the(play.cards[0])} for {trace.the(following.cards[0])}"


def pairing_reasons(trace: Trace) -> Iterator[str]:
    """Pyramid and the pairing games."""
    play, opened = trace.play, _opened(trace)
    yield from _turns(trace)
    yield from _kept_for_another(trace)
    for later in trace.later:
        freed = [card for card in later.cards if card in opened]
        others = [card for card in later.cards if card not in freed[:1]]
        if freed and len(others) == 1:
            yield f"frees {trace.the(freed[0])} to pair with {trace.the(*others)}"
    if drawn := trace.piles.refilled and len(play.before.stock) - len(play.after.stock):
        yield f"makes room for {counted(drawn, 'card')} from the stock"
    if trace.piles.grid_width:
        yield from _on_a_grid(trace)
    if len(play.cards) == 1 and not opened:
        yield "needs no partner"
    yield from _clears(trace, opened)
    yield "thins out the stock and the waste"


def _on_a_grid(trace: Trace) -> Iterator[str]:
    """Closing up brings other cards together."""
    could_already = {frozenset(other.cards) for other in trace.other_plays()}
    for later in trace.later[:2]:
        if len(later.cards) == 2 and frozenset(later.cards) not in could_already:
            yield f"helps to bring {trace.the(*later.cards)} together"
    if trace.play.before.stock:
        yield "makes room for the stock"
    yield f"takes {counted(len(trace.play.cards), 'card')} off the grid"


def _kept_for_another(trace: Trace) -> Iterator[str]:
    """One of these cards had another partner, which the line pairs with a third."""
    mine = set(trace.play.cards)
    rivals = {card for other in trace.other_plays() if mine & set(other.cards) for card in other.cards} - mine
    for later in trace.later:
        if len(later.cards) == 2 and len(kept := rivals.intersection(later.cards)) == 1:
            (partner,) = set(later.cards) - kept or kept
            yield f"keeps {trace.the(*kept)} for {trace.the(partner)}"


def fours_reasons(trace: Trace) -> Iterator[str]:
    """Perpetual Motion."""
    play = trace.play
    if play.target is None:
        yield "clears a whole rank"
    if trace.later and (following := trace.later[0]).source == play.source and following.cards:
        yield f"uncovers {trace.the(following.cards[0])}, which moves too"
    yield "keeps the rank together for the next round"


def lower_reasons(trace: Trace) -> Iterator[str]:
    """Aces Up."""
    play, referee = trace.play, trace.referee
    card, uncovered = play.cards[0], top_of(play.after, play.source)
    yield from _turns(trace)
    if not play.after.pile(play.source):
        next_play = trace.next_at(play.source)
        if next_play and next_play.target == play.source:
            yield f"makes a space for {trace.the(next_play.cards[0])}"
        yield f"empties {pile_name(play.source)}" if play.target == DISCARD else "only changes its place"
    if uncovered is not None:
        if not referee.refusal(play.after, Transfer(play.source, DISCARD)):
            yield f"uncovers {trace.the(uncovered)}, which can go too"
        for other in _tops(play.after):
            if uncovered in higher_in_suit(trace.piles.ranks)[other]:
                yield f"uncovers {trace.the(uncovered)}, which beats {trace.the(other)}"
    if play.target == DISCARD:
        higher = next(other for other in _tops(play.before) if other in higher_in_suit(trace.piles.ranks)[card])
        yield f"it is lower than {trace.the(higher)}"
    if rank_of(card) == ACE:
        yield "puts an ace where it covers nothing"
    yield f"uncovers {trace.the(uncovered)}" if uncovered is not None else "fills a space"


def _tops(position: Position) -> list[Card]:
    return [pile[-1] for pile in position.tableau if pile and pile[-1] != UNSEEN]


def _turns(trace: Trace) -> Iterator[str]:
    if turned := trace.play.turned:
        if not any(trace.play.after.face_down):
            yield f"turns the last face-down card{'s' * (turned > 1)}"
        yield f"turns {turned} cards at once" if turned > 1 else "turns a card"


def _opened(trace: Trace) -> list[Card]:
    """The known cards that the play brings into play, other than from the stock."""
    referee, play = trace.referee, trace.play
    if trace.piles.grid_width:
        return []
    was_open = referee.open_places(play.before)
    refilled = trace.piles.refilled and play.before.stock
    places = [
        place
        for place in referee.open_places(play.after)
        if place.area in (Area.TABLEAU, Area.WASTE)
        and (place not in was_open or (place in play.sources and not refilled))
    ]
    return [card for place in places if (card := top_of(play.after, place)) is not None]


def _clears(trace: Trace, opened: list[Card]) -> Iterator[str]:
    """What the tableau gains, whatever follows."""
    play = trace.play
    if opened:
        yield f"uncovers {trace.the(*opened[:2])}"
    from_tableau = [place for place in play.sources if place.area is Area.TABLEAU]
    for place in from_tableau:
        if trace.piles.overlaps:
            yield from _lightens(trace, play, place)
        elif not play.after.pile(place) and any(rule.dealt > 1 for rule in trace.piles.tableau):
            yield f"empties {pile_name(place)}"
    if from_tableau and not play.lands_in(Area.CELL):
        yield f"takes {counted(len(from_tableau), 'card')} off the tableau"


def _lightens(trace: Trace, play: Play, place: Place) -> Iterator[str]:
    under = [slot for slot, rule in enumerate(trace.piles.tableau) if place.slot in rule.covered_by]
    if not under:
        yield "clears a peak"
    for slot in under:
        if sum(bool(play.after.tableau[cover]) for cover in trace.piles.tableau[slot].covered_by) == 1:
            card = None if play.after.face_down[slot] else top_of(play.after, Place(Area.TABLEAU, slot))
            yield f"half uncovers {'a face-down card' if card is None else trace.the(card)}"
