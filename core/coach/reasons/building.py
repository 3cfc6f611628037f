"""Why a card is moved in a building game. Each function yields what is true, the most telling first."""

from collections.abc import Iterator

from core.cards import RANK_NAMES, SUIT_NAMES, Pile, rank_of, suit_of
from core.coach.reasons.trace import (
    Play,
    Trace,
    cards_home_before,
    empty_places,
    pile_name,
    top_of,
    waste_cards_in_reach,
)
from core.rules import WASTE, Area, Transfer
from core.rules.play.safety import is_safe
from core.text.words import counted

# A card is wanted early if it is among the first three that a foundation takes.
_EARLY_RANKS = 3


def building_reasons(trace: Trace) -> Iterator[str]:
    at_once = (_chooses_base, _changes_foundation, _gains, _starts)
    by_the_line = (_makes_room, _makes_way, _is_built_on, _keeps, _digs)
    for reasons in (*at_once, *by_the_line, _tidies, _prepares, _describes):
        yield from reasons(trace)


def _chooses_base(trace: Trace) -> Iterator[str]:
    """The first card home, in a game where the player chooses the base."""
    play, referee = trace.play, trace.referee
    if not (play.lands_in(Area.FOUNDATION) and trace.piles.awaits_base(play.before)):
        return
    choice = f"makes {RANK_NAMES[play.after.base]} the base"
    tops = {place: card for place in referee.open_places(play.after) if (card := top_of(play.after, place)) is not None}
    if ready := [card for place, card in tops.items() if trace.can_go_home(play.after, place)]:
        yield f"{choice}, so {trace.the(*ready[:2])} can go home too"
    for later in trace.later:
        if later.lands_in(Area.FOUNDATION):
            yield f"{choice}, and {trace.the(later.cards[0])} soon follows"
    for place, card in tops.items():
        if place.area is Area.RESERVE and rank_of(trace.piles.names[play.after.base][card]) <= _EARLY_RANKS:
            yield f"{choice}, so {trace.the(card)} of {trace.set_name(place)} is wanted early"
    yield f"{choice} of every foundation"


def _changes_foundation(trace: Trace) -> Iterator[str]:
    """From one foundation to another, as from a corner of Windmill to its centre."""
    play = trace.play
    if play.target and play.source.area is play.target.area is Area.FOUNDATION:
        next_play, onward = trace.next_at(play.target), f"passes it on to {trace.set_name(play.target)}"
        if next_play and next_play.target == play.target:
            yield f"{onward}, for {trace.the(next_play.cards[0])} to follow"
        yield onward


def _gains(trace: Trace) -> Iterator[str]:
    play, refills = trace.play, trace.piles.at[trace.play.source].refilled_from
    if trace.piles.collects and play.before.foundations != play.after.foundations:
        yield f"completes a suit of {SUIT_NAMES[suit_of(play.cards[0])]}"
    if play.turned:
        yield _turning(play)
    if play.source.area is Area.RESERVE and len(play.before.pile(play.source)) > 1:
        yield f"brings up the next card of {trace.set_name(play.source)}"
    if len(play.cards) == len(play.before.pile(play.source)) and play.after.pile(play.source):
        if play.source == WASTE:
            yield "empties the waste, which turns the next card"
        if refiller := next(filter(play.before.pile, refills), None):
            yield f"makes a space, which {trace.set_name(refiller)} fills"


def _turning(play: Play) -> str:
    slot, before = play.source.slot or 0, play.before

    def leads(counts: list[int]) -> bool:
        return len(counts) > 1 and counts[slot] == max(counts) and counts.count(counts[slot]) == 1

    if not any(play.after.face_down):
        return "turns the last face-down card"
    if not play.after.face_down[slot]:
        return f"turns the last card of {pile_name(play.source)}"
    if not leads(list(before.face_down)):
        return f"turns a card in {pile_name(play.source)}"
    if leads([len(pile) for pile in before.tableau]):
        return "turns a card in the longest pile"
    return "turns a card where most are hidden"


def _starts(trace: Trace) -> Iterator[str]:
    play = trace.play
    if play.lands_in(Area.FOUNDATION) and play.onto is None:
        yield "starts a foundation"
    if play.target and trace.piles.at[play.target].anchored:
        yield "starts a place in its row" if play.onto is None else "builds up a place in its row"


def _makes_room(trace: Trace) -> Iterator[str]:
    """The next play carries a run by way of the cell or the space that this one leaves."""
    source = trace.play.source
    for run in trace.later[:1]:
        stops_there = any(isinstance(move, Transfer) and move.target == source for move in run.moves[:-1])
        if stops_there and run.target != source and not trace.play.after.pile(source):
            yield f"makes room to move the run from {trace.the(run.cards[0])}"


def _makes_way(trace: Trace) -> Iterator[str]:
    """What the line does next with the place that the cards leave."""
    play = trace.play
    source, next_play = play.source, trace.next_at(play.source)
    if next_play is None or next_play.is_draw or source.area is Area.FOUNDATION:
        return
    uncovered = top_of(play.after, source)
    if next_play.target == source and uncovered is None:
        # With another free already, the card did not need this one.
        if not empty_places(trace.piles, play.before, source.area):
            room = "frees a cell" if source.area is Area.CELL else "makes a space"
            yield f"{room} for {trace.the(next_play.cards[0])}"
    elif next_play.target == source and uncovered is not None:
        yield f"uncovers {trace.the(uncovered)} for {trace.the(next_play.cards[0])}"
    elif next_play.source == source and next_play.lands_in(Area.FOUNDATION):
        aim = "set the base" if trace.piles.awaits_base(next_play.before) else "go home"
        yield f"frees {trace.the(next_play.cards[0])} to {aim}"
    elif next_play.source == source and next_play.onto is not None and not _could_go_already(trace, next_play):
        yield f"frees {trace.the(next_play.cards[0])} to go on {trace.the(next_play.onto)}"


def _could_go_already(trace: Trace, later: Play) -> bool:
    """Where runs lift, a card need not be uncovered to move."""
    wanted = later.source, later.cards[0], later.onto
    return any((other.source, other.cards[0], other.onto) == wanted for other in trace.other_plays())


def _is_built_on(trace: Trace) -> Iterator[str]:
    """What the line next puts on the cards that move."""
    play = trace.play
    next_play = trace.next_at(play.target) if play.target else None
    if next_play is None or next_play.is_draw or next_play.target != play.target:
        return
    card, follower = trace.the(play.cards[-1]), trace.the(next_play.cards[0])
    if play.lands_in(Area.FOUNDATION):
        yield f"lets {follower} follow it home"
    elif play.source.area is Area.FOUNDATION:
        yield f"brings it back to hold {follower}"
    elif len(play.cards) == 1 and trace.can_go_home(play.before, play.source):
        yield f"keeps {card} for {follower}"
    else:
        yield f"makes a place for {follower}"


def _keeps(trace: Trace) -> Iterator[str]:
    """The same cards could have gone on another, which the line wants for something else."""
    play = trace.play
    for other in trace.other_plays() if trace.later else ():
        if other.sources == play.sources and other.target and other.lands_in(Area.TABLEAU):
            next_play = trace.next_at(other.target)
            if next_play and next_play.target == other.target and next_play.cards[0] not in play.cards:
                kept = "the space" if other.onto is None else trace.the(other.onto)
                # Of two spaces, either would have done.
                if other.onto is not None or play.onto is not None:
                    yield f"keeps {kept} for {trace.the(next_play.cards[0])}"


def _digs(trace: Trace) -> Iterator[str]:
    """The line goes on taking cards from the same pile, until it comes to something."""
    source = trace.play.source
    if source.area is not Area.TABLEAU:
        return
    for play in (later for later in trace.later if later.touches(source)):
        if play.is_draw or play.source != source:
            return
        if play.lands_in(Area.FOUNDATION):
            yield f"digs for {trace.the(play.cards[0])}"
        elif play.turned:
            yield f"digs for a face-down card in {pile_name(source)}"
        elif play.empties_pile:
            yield f"helps to empty {pile_name(source)}"


def _tidies(trace: Trace) -> Iterator[str]:
    """What is good about the move whatever follows."""
    play = trace.play
    if play.empties_pile and not (play.lands_in(Area.TABLEAU) and play.onto is None):
        yield f"empties {pile_name(play.source)}"
    if play.lands_in(Area.FOUNDATION) and is_safe(trace.referee.rules, play.before, play.source):
        yield "is safe, as no card needs it any more"
    if trace.piles.collects and play.target and play.onto == play.cards[0] + 1:
        length = _suit_run(play.after.pile(play.target)[play.after.face_down[play.target.slot or 0] :])
        if length > len(play.cards):
            yield f"makes a run of {length} in suit"
    if play.source.area is Area.CELL and not play.lands_in(Area.CELL):
        yield "frees a cell"
    uncovered = top_of(play.after, play.source)
    if uncovered is not None and play.source.area is not Area.FOUNDATION and trace.can_go_home(play.after, play.source):
        yield f"uncovers {trace.the(uncovered)}, which can go home"


def _suit_run(cards: Pile) -> int:
    length = 1
    while length < len(cards) and cards[-length - 1] == cards[-length] + 1 and cards[-length - 1] % 13:
        length += 1
    return length


def _prepares(trace: Trace) -> Iterator[str]:
    play, draw = trace.play, trace.piles.draw
    if play.source == WASTE and draw.at_a_time > 1 and _turns_the_waste_over(trace):
        in_reach = waste_cards_in_reach(trace.referee, play.before)
        for later in trace.later:
            if not later.is_draw and later.source == WASTE and later.cards[0] not in in_reach:
                yield f"helps to bring {trace.the(later.cards[0])} into reach in the stock"
        yield "changes what the next pass turns up"
    if play.target in draw.onto and play.onto is None and not draw.onto_spaces and play.after.stock:
        # Only if nothing but more spaces are filled before the deal.
        following = next((later for later in trace.later if later.is_draw or later.onto is not None), None)
        if following and following.is_draw:
            yield "fills a space, as a deal needs"


def _turns_the_waste_over(trace: Trace) -> bool:
    """Whether the line does, while cards that lay after this one are still there to be regrouped."""
    return bool(trace.play.after.stock) and any(
        play.is_draw and not play.before.stock and play.before.waste[-1] in trace.play.after.stock
        for play in trace.later
    )


def _places(trace: Trace) -> Iterator[str]:
    """Where a drawn card has to be put somewhere, and can then only go home, as in Calculation."""
    play, piles = trace.play, trace.piles
    card = play.cards[0]
    wait = cards_home_before(piles, play.before, card) or 0
    if play.onto is None:
        yield f"covers nothing, with {counted(wait, 'card')} to go home before it" if wait else "covers nothing"
        return
    under, wait_of_under = trace.the(play.onto), cards_home_before(piles, play.before, play.onto) or 0
    homes = range(len(piles.foundations))
    waits_by_home = (
        (cards_home_before(piles, play.before, card, home), cards_home_before(piles, play.before, play.onto, home))
        for home in homes
    )
    if any(first is not None and second == first + 1 for first, second in waits_by_home):
        yield f"{under} can follow it home"
    if wait < wait_of_under:
        yield f"is wanted sooner than {under}"
    others = (top_of(play.before, place) for place in play.before.places(Area.TABLEAU) if place != play.target)
    waits = [(cards_home_before(piles, play.before, top) or 0, top) for top in others if top is not None]
    if waits and min(waits)[0] < wait_of_under:
        yield f"keeps {trace.the(min(waits)[1])} uncovered, which is wanted sooner"
    if empty_places(piles, play.before, Area.TABLEAU):
        yield "saves the space for a worse card"
    yield f"has to cover some card, and blocks {under}"


def _describes(trace: Trace) -> Iterator[str]:
    """With nothing better to say: what the move does."""
    play = trace.play
    uncovered, draw = top_of(play.after, play.source), trace.piles.draw
    if play.source == WASTE and draw.waits_for_waste and play.lands_in(Area.FOUNDATION):
        yield "goes straight home, and so blocks nothing"
    if play.source == WASTE and draw.passes == 1 and not draw.waits_for_waste and play.before.stock:
        yield "saves it from being buried in the waste"
    if play.lands_in(Area.FOUNDATION):
        is_by_suit = trace.piles.has_plain_foundations
        yield f"builds up the {SUIT_NAMES[suit_of(play.cards[0])]}" if is_by_suit else "builds on a foundation"
    if draw.waits_for_waste and play.source == WASTE:
        yield from _places(trace)
    if play.source.area in (Area.WASTE, Area.RESERVE):
        yield f"gets a card out of {trace.set_name(play.source)}"
    if play.source.area is Area.FOUNDATION:
        yield "brings a card back into play"
    if trace.referee.cards_left(play.after) > trace.referee.cards_left(play.before):
        yield "takes a card out of its row again"
    if uncovered is not None:
        yield f"uncovers {trace.the(uncovered)}"
    yield "only changes its place"
