"""Winnable?, the live verdict, and going back to where the game could still be won."""

from core.coach.conversation import Conversation
from core.coach.limits import grown
from core.coach.marks import Mark
from core.coach.turning_point import TurningPoint
from core.coach.wording import fit, peeking, what_lost_it, winnable_until
from core.solver import Verdict
from core.text.offers import Offer
from core.text.words import sentence

_SEARCHING = "Searching. You can play on: a move stops the search."
_BISECTING = "It cannot be won from here. Looking for the move that lost it..."


class Verdicts:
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

    def follow(self) -> None:
        """Work out the live verdict, if it is on."""
        talk = self._conversation
        live = talk.is_live and not talk.game.is_won
        if live and talk.analysis.known_verdict(talk.game.cursor) is Verdict.UNKNOWN:
            talk.start(self._follow())

    async def _follow(self) -> None:
        talk = self._conversation
        answer = await talk.analysis.verdict(talk.game.cursor, talk.limits.quick)
        if talk.is_live:
            talk.show_verdict(answer.verdict)
        else:
            talk.refresh_verdict()

    async def _answer(self) -> None:
        talk, game, offer = self._conversation, self._conversation.game, self._conversation.offer
        answer = await talk.analysis.verdict(game.cursor, grown(talk.limits.thorough, self._tries))
        talk.show_verdict(answer.verdict)
        if answer.verdict is Verdict.WINNABLE:
            talk.say(fit("Yes, it can be won.", peeking(game), offer(Offer.SHOW_HOW)))
        elif answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            talk.say(f"Don't know yet: {talk.undecided(answer, Offer.KEEP_SEARCHING)}")
        else:
            point = await self._turning_point()
            lost_now = point.last_winnable is not None
            opening = f"{'No longer' if lost_now else 'No'}: {winnable_until(game, point)}."
            again = "" if point.is_exact else offer(Offer.LOOK_HARDER)
            back = offer(Offer.GO_BACK) if lost_now else ""
            talk.say(fit(opening, back, again, peeking(game), "" if back else offer(Offer.NEW_DEAL)))

    async def _turning_point(self) -> TurningPoint:
        talk = self._conversation
        talk.while_waiting(_BISECTING)
        self._point = await talk.analysis.turning_point(grown(talk.limits.quick, self._tries))
        self._tries += not self._point.is_exact
        talk.show_verdict(Verdict.UNWINNABLE)
        return self._point

    async def _rewind(self) -> None:
        talk, game, offer = self._conversation, self._conversation.game, self._conversation.offer
        verdict = (await talk.analysis.verdict(game.cursor, talk.limits.quick)).verdict
        talk.show_verdict(verdict)
        if verdict is Verdict.WINNABLE:
            talk.say(fit("It can still be won from here.", peeking(game)))
        elif verdict is Verdict.UNKNOWN:
            await self._rewind_from_unknown()
        elif (point := self._point or await self._turning_point()).last_winnable is None:
            talk.say(fit(f"There is no way back: {winnable_until(game, point)}.", offer(Offer.NEW_DEAL)))
        else:
            winning = await self._go_back(point.last_winnable)
            if point.is_exact:
                losing = talk.front_end.describe(game.turns[game.cursor].gesture)
                talk.say(what_lost_it(game.move_count + 1, losing, winning))
            else:
                talk.say(fit(sentence(winnable_until(game, point)), f"Wins: {winning}." if winning else ""))

    async def _rewind_from_unknown(self) -> None:
        talk, game = self._conversation, self._conversation.game
        proved = [cursor for cursor, verdict in talk.front_end.attempt.verdicts.items() if verdict is Verdict.WINNABLE]
        if not proved:
            more = talk.offer(Offer.KEEP_SEARCHING)
            talk.say(fit("Not proved lost, and no earlier move is proved winnable.", more))
            return
        winning = await self._go_back(max(proved))
        talk.say(
            fit(f"Back at move {game.move_count}, the last proved winnable.", f"Wins: {winning}." if winning else "")
        )

    async def _go_back(self, cursor: int) -> str | None:
        """Returns the winning move there in words. It is found first, so that the table changes only once."""
        talk = self._conversation
        answer = await talk.analysis.line(cursor, talk.limits.thorough)
        talk.front_end.attempt.mark(Mark.REWIND)
        talk.front_end.go_to(cursor)
        talk.show_verdict(Verdict.WINNABLE)
        if not answer.moves:
            return None
        step = talk.analysis.lines.first_step(talk.game.position, answer.moves)
        talk.front_end.point_at(step)
        return talk.front_end.describe(step)
