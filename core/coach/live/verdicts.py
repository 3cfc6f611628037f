"""Whether the game can be won: Winnable?, going back to where it could be, and the outlook from what shows."""

from typing import TYPE_CHECKING

from core.coach.analysis import TurningPoint, last_winnable
from core.coach.limits import escalated
from core.coach.live.conversation import Conversation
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


class WinnableQuestion:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        # How often this position has been asked about without a full answer.
        self._tries = 0
        self._point: TurningPoint | None = None

    def reset(self) -> None:
        self._tries, self._point = 0, None

    def ask(self) -> None:
        self._conversation.start(self._answer(), _SEARCHING)

    def rewind(self) -> None:
        self._conversation.start(self._rewind(), _SEARCHING)

    def update_live_verdict(self) -> None:
        """Work out the live verdict, if it is on."""
        conversation = self._conversation
        if conversation.shows_live_verdict and conversation.known_verdict is Verdict.UNKNOWN:
            conversation.start(conversation.work_out_live_verdict())

    async def _answer(self) -> None:
        conversation, game, offer = self._conversation, self._conversation.game, self._conversation.offer
        answer = await conversation.analysis.verdict(game.cursor, escalated(conversation.limits.thorough, self._tries))
        conversation.show_verdict(answer.verdict)
        if answer.verdict is Verdict.WINNABLE:
            conversation.follows_proof = True
            conversation.say(fit("Yes, it can be won.", peeking(game), offer(Offer.SHOW_HOW)))
        elif answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            conversation.say(f"Don't know yet: {conversation.undecided(answer, Offer.KEEP_SEARCHING)}")
        else:
            point = await self._turning_point()
            lost_now = point.last_winnable is not None
            opening = f"{'No longer' if lost_now else 'No'}: {winnable_until(game, point)}."
            again = "" if point.is_exact else offer(Offer.LOOK_HARDER)
            back = offer(Offer.GO_BACK) if lost_now else ""
            conversation.say(fit(opening, back, again, peeking(game), "" if back else offer(Offer.NEW_DEAL)))

    async def _turning_point(self) -> TurningPoint:
        conversation = self._conversation
        conversation.waiting_text = _BISECTING
        self._point = await conversation.analysis.turning_point(escalated(conversation.limits.quick, self._tries))
        self._tries += not self._point.is_exact
        conversation.show_verdict(Verdict.UNWINNABLE)
        return self._point

    async def _rewind(self) -> None:
        conversation, game, offer = self._conversation, self._conversation.game, self._conversation.offer
        verdict = (await conversation.analysis.verdict(game.cursor, conversation.limits.quick)).verdict
        conversation.show_verdict(verdict)
        if verdict is Verdict.WINNABLE:
            conversation.say(fit("It can still be won from here.", peeking(game)))
        elif verdict is Verdict.UNKNOWN:
            await self._rewind_from_unknown()
        elif (point := self._point or await self._turning_point()).last_winnable is None:
            conversation.say(fit(f"There is no way back: {winnable_until(game, point)}.", offer(Offer.NEW_DEAL)))
        else:
            winning = await self._go_back(point.last_winnable)
            if point.is_exact:
                losing = conversation.front_end.describe(game.turns[game.cursor].gesture)
                conversation.say(what_lost_it(game, losing, winning))
            else:
                conversation.say(fit(sentence(winnable_until(game, point)), what_wins(game, winning)))

    async def _rewind_from_unknown(self) -> None:
        conversation, game = self._conversation, self._conversation.game
        if (cursor := last_winnable(conversation.front_end.attempt.verdicts)) is None:
            more = conversation.offer(Offer.KEEP_SEARCHING)
            conversation.say(fit("Not proved lost, and no earlier move is proved winnable.", more))
            return
        winning = await self._go_back(cursor)
        conversation.say(fit(f"Back at move {game.move_count}, the last proved winnable.", what_wins(game, winning)))

    async def _go_back(self, cursor: int) -> str | None:
        """Returns the winning move there in words. It is found first, so that the table changes only once."""
        conversation = self._conversation
        answer = await conversation.analysis.line(cursor, conversation.limits.thorough)
        conversation.front_end.attempt.mark(HelpKind.REWIND)
        conversation.front_end.go_to(cursor)
        conversation.follows_proof = True
        conversation.show_verdict(Verdict.WINNABLE)
        if not answer.moves:
            return None
        step = first_gesture(conversation.game.referee, conversation.game.position, answer.moves)
        conversation.front_end.point_at(step)
        return conversation.front_end.describe(step)


class OutlookQuestion:
    """In how many of the ways that the hidden cards could lie the game can be won. That is never a verdict."""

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
        budget = escalated(limits.outlook, self._tries)
        found = await conversation.run(None, outlook, game.rules, conversation.view(), budget, limits.outlook_samples)
        if found is None:
            conversation.say("No outlook: the solver gave up.")
            return
        conversation.front_end.attempt.mark(HelpKind.HINT)
        is_vague = _has_many_undecided(found) or (not found.is_exact and found.samples < limits.outlook_samples)
        self._tries += is_vague
        harder = f" {conversation.offer(Offer.TRY_HARDER)}" if is_vague else ""
        conversation.say(outlook_in_words(found) + harder)
        await conversation.work_out_live_verdict()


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
