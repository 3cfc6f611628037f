"""Whether the game can be won: Winnable?, going back to where it could be, and the outlook from what shows."""

from typing import TYPE_CHECKING

from core.coach.analysis import TurningPoint, last_winnable
from core.coach.limits import escalated
from core.coach.live.conversation import Conversation, Responder
from core.coach.records import HelpKind
from core.coach.steps import first_gesture
from core.coach.wording import fit, peeking, what_lost_it, what_wins, winnable_until
from core.solver import Verdict
from core.text.offers import Offer
from core.text.words import sentence

if TYPE_CHECKING:
    from core.coach.fair import Outlook

_TOPIC = "outlook"
_WAYS = "ways that the hidden cards could lie"
# With more of the samples undecided than this, the share is given as a range.
_FEW_UNDECIDED = 0.03
_SEARCHING = "Searching. You can play on: a move stops the search."
_BISECTING = "It cannot be won from here. Looking for the move that lost it..."


class Verdicts(Responder):
    def __init__(self, conversation: Conversation) -> None:
        super().__init__(conversation)
        self.reset()

    def reset(self) -> None:
        # How often each question has been asked about this position without a full answer.
        self._tries = self._outlook_tries = 0
        self._point: TurningPoint | None = None

    def winnable(self) -> None:
        self.conversation.start(self._answer(), _SEARCHING)

    def rewind(self) -> None:
        self.conversation.start(self._rewind(), _SEARCHING)

    def outlook(self) -> None:
        """In how many of the ways that the hidden cards could lie the game can be won. That is never a verdict."""
        if self.conversation.topic != _TOPIC:
            self.conversation.start(self._outlook(), f"Trying {_WAYS}. A move stops this.", _TOPIC)

    def update_live_verdict(self) -> None:
        """Work out the live verdict, if it is on."""
        if self.conversation.shows_live_verdict and self.conversation.known_verdict is Verdict.UNKNOWN:
            self.conversation.start(self.conversation.work_out_live_verdict())

    async def _answer(self) -> None:
        answer = await self.analysis.verdict(self.game.cursor, escalated(self.limits.thorough, self._tries))
        self.conversation.show_verdict(answer.verdict)
        if answer.verdict is Verdict.WINNABLE:
            self.conversation.follows_proof = True
            self.say(fit("Yes, it can be won.", peeking(self.game), self.offer(Offer.SHOW_HOW)))
        elif answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            self.say(f"Don't know yet: {self.conversation.undecided(answer, Offer.KEEP_SEARCHING)}")
        else:
            point = await self._turning_point()
            lost_now = point.last_winnable is not None
            opening = f"{'No longer' if lost_now else 'No'}: {winnable_until(self.game, point)}."
            again = "" if point.is_exact else self.offer(Offer.LOOK_HARDER)
            back = self.offer(Offer.GO_BACK) if lost_now else ""
            self.say(fit(opening, back, again, peeking(self.game), "" if back else self.offer(Offer.NEW_DEAL)))

    async def _turning_point(self) -> TurningPoint:
        self.conversation.waiting_text = _BISECTING
        self._point = await self.analysis.turning_point(escalated(self.limits.quick, self._tries))
        self._tries += not self._point.is_exact
        self.conversation.show_verdict(Verdict.UNWINNABLE)
        return self._point

    async def _rewind(self) -> None:
        verdict = (await self.analysis.verdict(self.game.cursor, self.limits.quick)).verdict
        self.conversation.show_verdict(verdict)
        if verdict is Verdict.WINNABLE:
            self.say(fit("It can still be won from here.", peeking(self.game)))
        elif verdict is Verdict.UNKNOWN:
            await self._rewind_from_unknown()
        elif (point := self._point or await self._turning_point()).last_winnable is None:
            self.say(fit(f"There is no way back: {winnable_until(self.game, point)}.", self.offer(Offer.NEW_DEAL)))
        else:
            winning = await self._go_back(point.last_winnable)
            if point.is_exact:
                losing = self.front_end.describe(self.game.turns[self.game.cursor].gesture)
                self.say(what_lost_it(self.game, losing, winning))
            else:
                self.say(fit(sentence(winnable_until(self.game, point)), what_wins(self.game, winning)))

    async def _rewind_from_unknown(self) -> None:
        if (cursor := last_winnable(self.front_end.attempt.verdicts)) is None:
            more = self.offer(Offer.KEEP_SEARCHING)
            self.say(fit("Not proved lost, and no earlier move is proved winnable.", more))
            return
        winning = await self._go_back(cursor)
        self.say(fit(f"Back at move {self.game.move_count}, the last proved winnable.", what_wins(self.game, winning)))

    async def _go_back(self, cursor: int) -> str | None:
        """Returns the winning move there in words. It is found first, so that the table changes only once."""
        answer = await self.analysis.line(cursor, self.limits.thorough)
        self.front_end.attempt.mark(HelpKind.REWIND)
        self.front_end.go_to(cursor)
        self.conversation.follows_proof = True
        self.conversation.show_verdict(Verdict.WINNABLE)
        if not answer.moves:
            return None
        step = first_gesture(self.game.referee, self.game.position, answer.moves)
        self.front_end.attempt.mark(HelpKind.REWIND, turns=1)
        self.front_end.point_at(step)
        return self.front_end.describe(step)

    async def _outlook(self) -> None:
        from core.coach.fair import outlook

        budget, samples = escalated(self.limits.outlook, self._outlook_tries), self.limits.outlook_samples
        found = await self.conversation.run(None, outlook, self.game.rules, self.conversation.view(), budget, samples)
        if found is None:
            self.say("No outlook: the solver gave up.")
            return
        self.front_end.attempt.mark(HelpKind.HINT)
        is_vague = _has_many_undecided(found) or (not found.is_exact and found.samples < samples)
        self._outlook_tries += is_vague
        harder = f" {self.offer(Offer.TRY_HARDER)}" if is_vague else ""
        self.say(outlook_in_words(found) + harder)
        await self.conversation.work_out_live_verdict()


def outlook_in_words(found: "Outlook") -> str:
    if found.is_exact:
        outcome = "it can be won" if found.won else "it cannot be won" if found.lost else "no win was found yet"
        return f"The cards can lie in only one way, and {outcome}."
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
