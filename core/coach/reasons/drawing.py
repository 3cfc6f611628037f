"""Why the stock is drawn or dealt."""

from collections.abc import Iterator

from core.coach.reasons.matching import kept_to_lead_on
from core.coach.reasons.trace import Trace, top_of
from core.coach.steps import shows_unseen, stock_cycles
from core.game.scoring import charges_for_passes
from core.rules import STOCK, UNSEEN, WASTE, Area, Removal, Transfer


def drawing_reasons(trace: Trace) -> Iterator[str]:
    if trace.piles.draw.turns_to_waste:
        return _turning(trace)
    if trace.piles.closes_on_draw or (trace.piles.redeal and not trace.play.before.stock):
        return _rearranging(trace)
    return _dealing(trace) if trace.piles.draw.deals_round else _covering(trace)


def _turning(trace: Trace) -> Iterator[str]:
    play, rules = trace.play, trace.referee.rules
    yield from _use_of_the_card(trace)
    if play.after.stock.count(UNSEEN) < play.before.stock.count(UNSEEN) or shows_unseen(trace.referee, play.after):
        if stock_cycles(trace.referee, play.before):
            yield "shows your choices, but may cost points" if charges_for_passes(rules) else "shows cards for free"
        yield from _instead_of_playing(trace)
    if not play.after.waste or (len(play.moves) == 1 and not play.before.stock):
        yield "turns the waste over for another pass"
    if trace.can_go_home(play.after, WASTE):
        yield "brings a card that can go home"
    yield "moves on through the stock"


def _instead_of_playing(trace: Trace) -> Iterator[str]:
    """Why a new card is better than the plays that there are."""
    others, top = trace.other_plays(), top_of(trace.play.before, WASTE)
    of_top = [other for other in others if WASTE in other.sources]
    if not others:
        yield "shows a new card, as nothing plays"
    if pairs := [other for other in others if other.target is None and other.sources.keys() - {STOCK, WASTE}]:
        kept = next(place for place in pairs[0].sources if place not in (STOCK, WASTE))
        yield f"saves {trace.the(trace.play.before.pile(kept)[-1])} for another partner"
    if of_top and all(other.lands_in(Area.TABLEAU) and other.onto is None for other in of_top):
        yield "keeps the space for a better card"
    if top is not None and not of_top:
        yield f"shows a new card, as {trace.the(top)} fits nowhere"
    yield "shows a new card"


def _use_of_the_card(trace: Trace) -> Iterator[str]:
    """What the next move does with the card. That is told by the move's other end, so the card may be unseen."""
    move, position = trace.rest[0] if trace.rest else None, trace.play.after
    if isinstance(move, Removal) and {STOCK, WASTE} & set(move.places):
        partners = [top_of(position, place) for place in move.places if place not in (STOCK, WASTE)]
        if not partners:
            yield "brings a pair together"
        elif partners[0] is not None and len(partners) == 1:
            yield f"brings a partner for {trace.the(partners[0])}"
    elif isinstance(move, Transfer) and move.source in (STOCK, WASTE):
        if move.target.area is Area.FOUNDATION:
            yield f"brings a card that can {'set the base' if trace.piles.awaits_base(position) else 'go home'}"
        elif move.target.area is Area.DISCARD:
            yield "brings a card that needs no partner"
        elif not position.pile(move.target):
            yield f"brings a card for {'a cell' if move.target.area is Area.CELL else 'a space'}"
        elif (onto := top_of(position, move.target)) is not None:
            yield f"brings a card for {trace.the(onto)}"
    elif isinstance(move, Transfer) and len(position.pile(move.source)) == move.count:
        refills = trace.piles.at[move.source].refilled_from
        if next(filter(position.pile, refills), None) == WASTE and not trace.piles.awaits_base(position):
            yield "brings a card to refill the next space"


def _rearranging(trace: Trace) -> Iterator[str]:
    """A redeal, or closing up a grid."""
    play, others = trace.play, trace.other_plays()
    if trace.piles.shuffles:
        yield "gives the cards that are left a fresh start" if others else "nothing else can move"
    for later in trace.later[:1]:
        if later.target is None and len(later.cards) == 2:
            yield f"brings {trace.the(*later.cards)} together"
        elif later.lands_in(Area.FOUNDATION):
            yield f"brings up {trace.the(later.cards[0])}, which can go home"
    if not others:
        yield "nothing else can move"
    if len(play.after.stock) < len(play.before.stock):
        yield "brings new cards into play" if play.after.stock else "brings the last cards into play"
    yield "lays the cards out anew"


def _dealing(trace: Trace) -> Iterator[str]:
    play = trace.play
    others = trace.other_plays()
    if not others:
        yield "nothing else can move"
    if any(play.before.face_down) and not any(other.turned for other in others):
        yield "no single move turns a card"
    if trace.piles.discard.exists and not any(other.lands_in(Area.DISCARD) for other in others):
        yield "no card can be discarded"
    yield "brings new cards into play" if play.after.stock else "brings the last cards into play"


def _covering(trace: Trace) -> Iterator[str]:
    """The stock is turned onto the pile that cards are played to."""
    play, home = trace.play, trace.piles.draw.onto[0]
    top = top_of(play.before, home)
    if trace.rest and isinstance(move := trace.rest[0], Transfer) and move.target.area is Area.FOUNDATION:
        yield from kept_to_lead_on(trace)
        if (card := top_of(play.after, move.source)) is not None:
            yield f"brings a card that takes {trace.the(card)}"
    playable = [other.cards[0] for other in trace.other_plays() if other.lands_in(Area.FOUNDATION)]
    if playable:
        yield f"saves {trace.the(*playable[:2])} for later"
    yield "starts the pile" if top is None else f"no card goes on {trace.the(top)}"
