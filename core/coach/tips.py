"""The next step of a line, with the words for it."""

from typing import NamedTuple

from core.coach.conversation import Conversation
from core.coach.steps import first_leg, gesture_for, until_auto_play
from core.coach.wording import draws_in_words
from core.game.ways import MoveSequence
from core.rules import DRAW, View


class Tip(NamedTuple):
    way: MoveSequence
    reason: str
    # For draws. The front end words any other move.
    words: str = ""


def tip_for(
    conversation: Conversation, view: View, line: MoveSequence, peeks: bool = False, is_look: bool = False
) -> Tip:
    """A line that `peeks` may name the unseen card that it draws to. Its reason still knows only the view."""
    from core.coach.reasons import reason_for_leg

    game, names = conversation.game, conversation.front_end.name_of
    position = game.position if peeks else view.position
    leg = first_leg(game.referee, position, line)
    if conversation.front_end.settings.auto_play and not is_look:
        leg = until_auto_play(game.referee, position, leg)
    reason = reason_for_leg(game.rules, view, leg, names)
    if leg.way[0] != DRAW:
        return Tip(gesture_for(game.referee, position, leg.way), reason)
    if is_look and len(leg.way) > 1:
        return Tip(leg.way, reason, "look through the stock")
    return Tip(leg.way, reason, draws_in_words(game.referee, position, leg, names))


def in_words(conversation: Conversation, tip: Tip, with_keys: bool = False) -> str:
    """The step and its reason. One that is `with_keys` is pointed out on the table."""
    front_end = conversation.front_end
    front_end.point_at(tip.way if with_keys else None)
    words = tip.words or front_end.describe(tip.way)
    if tip.words and with_keys:
        times = f" ×{len(tip.way)}" if len(tip.way) > 1 else ""
        words += f" ({front_end.key_for('draw')}{times})"
    return f"{words} - {tip.reason}" if tip.reason else words
