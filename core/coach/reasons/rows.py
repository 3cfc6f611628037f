"""Why a card is moved in the games that are laid out in rows: Gaps and Accordion."""

from collections.abc import Iterator

from core.cards import rank_of
from core.coach.reasons.trace import Trace, play_of
from core.game.interaction import interaction_for
from core.rules import Transfer
from core.text.words import counted


def gaps_reasons(trace: Trace) -> Iterator[str]:
    play, referee = trace.play, trace.referee
    gained = referee.cards_left(play.before) - referee.cards_left(play.after)
    if gained > 1:
        yield f"puts {counted(gained, 'card')} in order"
    if gained > 0:
        yield "starts a row" if rank_of(play.cards[0]) == 2 else "adds to the cards in order"
    next_play = trace.next_at(play.source)
    if next_play and not next_play.is_draw:
        yield f"opens a gap for {trace.the(next_play.cards[0])}"
    awaited = interaction_for(referee).awaited(play.after, play.source)
    targets = (move.target for move in referee.legal_moves(play.after) if isinstance(move, Transfer))
    if awaited and play.source in targets:
        yield f"opens a gap for {trace.the(*awaited) if len(awaited) == 1 else 'a two'}"
    yield f"joins it to {trace.the(play.cards[0] - 1)}" if rank_of(play.cards[0]) > 2 else "changes the suit of a row"


def stacking_reasons(trace: Trace) -> Iterator[str]:
    play, referee, others = trace.play, trace.referee, trace.other_plays()
    could_already = {(other.cards[0], other.onto) for other in others}
    opened = [play_of(referee, play.after, (move,)) for move in referee.legal_moves(play.after)]
    for following in trace.later[:1] or opened:
        card, onto = following.cards[0], following.onto
        if onto is None or (card, onto) in could_already:
            continue
        if card == play.cards[0]:
            yield f"lets it go on to {trace.the(onto)}"
        elif onto == play.cards[0]:
            yield f"lets {trace.the(card)} land on it"
        else:
            yield f"brings {trace.the(card)} in reach of {trace.the(onto)}"
    for other in others:
        next_play = next((later for later in trace.later if later.onto == other.onto), None)
        if other.source == play.source and next_play and other.onto is not None:
            yield f"keeps {trace.the(other.onto)} for {trace.the(next_play.cards[0])}"
    if opened:
        yield f"leaves {counted(len(opened), 'move')} open"
    yield f"shortens the row to {len(play.after.tableau)} piles"
