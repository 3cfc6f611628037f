"""Winnable?, the live verdict, and going back to where the game could still be won."""

from core.solver import Verdict
from core.solver.coach.turning_point import TurningPoint
from core.store import Mark
from core.text.offers import Offer
from core.text.words import sentence
from tui.advice.desk import Desk
from tui.advice.limits import grown
from tui.advice.wording import fit, peeking, what_lost_it, winnable_until

_SEARCHING = "Searching. You can play on: a move stops the search."
_BISECTING = "It cannot be won from here. Looking for the move that lost it..."


class Verdicts:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # How often this position has been asked about without a full answer.
        self._tries = 0
        self._point: TurningPoint | None = None

    def reset(self) -> None:
        self._tries, self._point = 0, None

    def ask(self) -> None:
        self._desk.start(self._answer(), _SEARCHING)

    def rewind(self) -> None:
        self._desk.start(self._rewind(), _SEARCHING)

    def follow(self) -> None:
        """Work out the live verdict, if it is on."""
        desk = self._desk
        live = desk.is_live and not desk.game.is_won
        if live and desk.analyst.known_verdict(desk.game.cursor) is Verdict.UNKNOWN:
            desk.start(self._follow())

    async def _follow(self) -> None:
        desk = self._desk
        answer = await desk.analyst.verdict(desk.game.cursor, desk.limits.quick)
        if desk.is_live:
            desk.show_verdict(answer.verdict)
        else:
            desk.refresh_verdict()

    async def _answer(self) -> None:
        desk, game, offer = self._desk, self._desk.game, self._desk.offer
        answer = await desk.analyst.verdict(game.cursor, grown(desk.limits.thorough, self._tries))
        desk.show_verdict(answer.verdict)
        if answer.verdict is Verdict.WINNABLE:
            desk.say(fit("Yes, it can be won.", peeking(game.position), offer(Offer.SHOW_HOW)))
        elif answer.verdict is Verdict.UNKNOWN:
            self._tries += 1
            desk.say(f"Don't know yet: {desk.undecided(answer, Offer.KEEP_SEARCHING)}")
        else:
            point = await self._turning_point()
            lost_now = point.last_winnable is not None
            opening = f"{'No longer' if lost_now else 'No'}: {winnable_until(game, point)}."
            again = "" if point.is_exact else offer(Offer.LOOK_HARDER)
            back = offer(Offer.GO_BACK) if lost_now else ""
            desk.say(fit(opening, back, again, peeking(game.position), "" if back else offer(Offer.NEW_DEAL)))

    async def _turning_point(self) -> TurningPoint:
        desk = self._desk
        desk.while_waiting(_BISECTING)
        self._point = await desk.analyst.turning_point(grown(desk.limits.quick, self._tries))
        self._tries += not self._point.is_exact
        desk.show_verdict(Verdict.UNWINNABLE)
        return self._point

    async def _rewind(self) -> None:
        desk, game, offer = self._desk, self._desk.game, self._desk.offer
        verdict = (await desk.analyst.verdict(game.cursor, desk.limits.quick)).verdict
        desk.show_verdict(verdict)
        if verdict is Verdict.WINNABLE:
            desk.say(fit("It can still be won from here.", peeking(game.position)))
        elif verdict is Verdict.UNKNOWN:
            await self._rewind_from_unknown()
        elif (point := self._point or await self._turning_point()).last_winnable is None:
            desk.say(fit(f"There is no way back: {winnable_until(game, point)}.", offer(Offer.NEW_DEAL)))
        else:
            winning = await self._go_back(point.last_winnable)
            if point.is_exact:
                losing = desk.host.describe(game.turns[game.cursor].gesture)
                desk.say(what_lost_it(game.move_count + 1, losing, winning))
            else:
                desk.say(fit(sentence(winnable_until(game, point)), f"Wins: {winning}." if winning else ""))

    async def _rewind_from_unknown(self) -> None:
        desk, game = self._desk, self._desk.game
        proved = [cursor for cursor, verdict in desk.host.attempt.verdicts.items() if verdict is Verdict.WINNABLE]
        if not proved:
            more = desk.offer(Offer.KEEP_SEARCHING)
            desk.say(fit("Not proved lost, and no earlier move is proved winnable.", more))
            return
        winning = await self._go_back(max(proved))
        desk.say(
            fit(f"Back at move {game.move_count}, the last proved winnable.", f"Wins: {winning}." if winning else "")
        )

    async def _go_back(self, cursor: int) -> str | None:
        """Returns the winning move there in words. It is found first, so that the table changes only once."""
        desk = self._desk
        answer = await desk.analyst.line(cursor, desk.limits.thorough)
        desk.host.attempt.mark(Mark.REWIND)
        desk.host.go_to(cursor)
        desk.show_verdict(Verdict.WINNABLE)
        if not answer.moves:
            return None
        step = desk.analyst.lines.first_step(desk.game.position, answer.moves)
        desk.host.point_at(step)
        return desk.host.describe(step)
