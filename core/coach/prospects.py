"""The outlook: in how many of the ways that the hidden cards could lie the game can be won. It is never a verdict."""

from typing import TYPE_CHECKING

from core.coach.conversation import Conversation
from core.coach.limits import grown
from core.coach.marks import Mark
from core.text.offers import Offer

if TYPE_CHECKING:
    from core.coach.fair import Outlook

_TOPIC = "outlook"
_WAYS = "ways that the hidden cards could lie"
# With more of the samples undecided than this, the share is given as a range.
_FEW_UNDECIDED = 0.03


class Prospects:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        # How often this position has been asked about.
        self._tries = 0

    def reset(self) -> None:
        self._tries = 0

    def ask(self) -> None:
        if self._conversation.topic != _TOPIC:
            self._conversation.start(self._answer(), f"Trying {_WAYS}. A move stops this.", _TOPIC)

    async def _answer(self) -> None:
        from core.coach.fair import outlook

        conversation, game, limits = self._conversation, self._conversation.game, self._conversation.limits
        budget = grown(limits.outlook, self._tries)
        found = await conversation.run(None, outlook, game.rules, conversation.view(), budget, limits.outlook_samples)
        if found is None:
            conversation.say("No outlook: the solver gave up.")
            return
        conversation.front_end.attempt.mark(Mark.HINT)
        is_vague = _has_many_undecided(found) or (not found.is_exact and found.samples < limits.outlook_samples)
        self._tries += is_vague
        harder = f" {conversation.offer(Offer.TRY_HARDER)}" if is_vague else ""
        conversation.say(outlook_in_words(found) + harder)
        await conversation.work_out_live_verdict()


def outlook_in_words(found: "Outlook") -> str:
    if found.is_exact:
        fate = "it can be won" if found.won else "it cannot be won" if found.lost else "no win has been found yet"
        return f"The cards can lie in only one way, and {fate}."
    if found.won == found.samples:
        return f"Can be won in all {found.samples} sampled {_WAYS}."
    if found.lost == found.samples:
        return f"Can be won in none of {found.samples} sampled {_WAYS}."
    if 2 * found.undecided > found.samples:
        return f"Of {found.samples} {_WAYS}: {found.won} won, {found.lost} lost, {found.undecided} undecided."
    percent = str(_percent(found.won, found.samples))
    if _has_many_undecided(found):
        percent += f"-{_percent(found.won + found.undecided, found.samples)}"
    return f"Can be won in {percent}% of the {_WAYS} ({found.samples} tried)."


def _has_many_undecided(found: "Outlook") -> bool:
    return found.undecided > _FEW_UNDECIDED * found.samples


def _percent(count: int, samples: int) -> int:
    """Rounding must not make a certainty of it."""
    return min(max(round(100 * count / samples), int(count > 0)), 100 - (count < samples))
