"""Why a pile is moved in Accordion."""

from collections.abc import Iterator

from core.coach.reasons.trace import Trace, play_of
from core.text.words import counted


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
        user = next((later for later in trace.later if later.onto == other.onto), None)
        if other.source == play.source and user and other.onto is not None:
            yield f"keeps {trace.the(other.onto)} for {trace.the(user.cards[0])}"
    if opened:
        yield f"leaves {counted(len(opened), 'move')} open"
    yield f"shortens the row to {len(play.after.tableau)} piles"
