"""Hint: the next move of a winning line or else a guess and, when asked again, each of the other moves."""

from core.game import has_useful_move
from core.game.likeness import likeness
from core.game.ways import Way
from core.rules import Position
from core.solver import Verdict
from core.store import Mark
from core.text.offers import Offer
from tui.advice.desk import Desk
from tui.advice.wording import fit, peeking

_FATES = {
    Verdict.WINNABLE: "keeps the win",
    Verdict.UNWINNABLE: "loses",
    Verdict.UNKNOWN: "outcome unknown",
}


class Hints:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._searching = False
        self._hinted: Way | None = None
        # How many of the other moves have been offered; None until the first hint has been given.
        self._offered: int | None = None

    def reset(self) -> None:
        self._hinted = self._offered = None

    def ask(self) -> None:
        desk = self._desk
        if not desk.game.rules.has_choices:
            self._point_out_forced_move()
        elif self._searching and desk.is_keeping_player_waiting:
            desk.start(self._guess(Verdict.UNKNOWN))
        elif self._offered is None:
            desk.start(self._first(), f"Looking for a winning move. {desk.offer(Offer.GUESS)}")
        else:
            desk.start(self._next_other(self._offered))

    def _point_out_forced_move(self) -> None:
        desk = self._desk
        if way := tuple(desk.game.referee.legal_moves(desk.game.position)):
            desk.host.point_at(way)
            desk.say(fit(f"Hint: {desk.host.describe(way)}.", "This game has no choices."))
        else:
            desk.say(f"No move is left. {desk.offer(Offer.NEW_DEAL)}")

    async def _first(self) -> None:
        desk, game = self._desk, self._desk.game
        self._searching = True
        try:
            answer = await desk.analyst.line(game.cursor, desk.limits.quick)
        finally:
            self._searching = False
        if desk.is_live:
            desk.show_verdict(answer.verdict)
        if answer.verdict is not Verdict.WINNABLE:
            await self._guess(answer.verdict)
            return
        self._hinted, self._offered = desk.analyst.lines.first_step(game.position, answer.moves), 0
        self._show(self._hinted, "Proven to win: {}.", peeking(game.position), self._more())

    async def _guess(self, verdict: Verdict) -> None:
        """The best-rated move to a position that the game has not been in, so that guesses cannot go round."""
        desk, game = self._desk, self._desk.game
        rated = (await desk.analyst.options(game.position)).rated
        visited = {likeness(game.rules, game.position_at(cursor)) for cursor in range(game.cursor + 1)}
        fresh = (way for way in rated if self._outcome(game.position, way) not in visited)
        self._hinted, self._offered = next(fresh, None) if has_useful_move(game.referee, game.position) else None, 0
        lost = verdict is Verdict.UNWINNABLE
        if self._hinted is None and lost:
            way_out = await desk.way_out()
            desk.show_verdict(verdict)
            desk.say(fit("No move wins, and none is worth a guess.", desk.offer(way_out)))
        elif self._hinted is None:
            desk.say(fit("No win found, and no new move to suggest.", desk.offer(Offer.KEEP_SEARCHING)))
        elif lost:
            self._show(self._hinted, "No move wins. A guess: {}.", peeking(game.position), self._more())
        else:
            self._show(self._hinted, "A guess, not proven: {}.", self._more())

    async def _next_other(self, offered: int) -> None:
        desk, game = self._desk, self._desk.game
        rated, unrated = await desk.analyst.options(game.position)
        hinted = self._hinted and self._outcome(game.position, self._hinted)
        others = [way for way in (*rated, *unrated) if self._outcome(game.position, way) != hinted]
        if not others:
            self._offered = None
            desk.say(f"The only move: {desk.host.describe(self._hinted)}." if self._hinted else "No move is left.")
            return
        offered %= len(others)
        way = others[offered]
        self._offered = offered + 1 if offered + 1 < len(others) else None
        opening = f"Other move {offered + 1} of {len(others)}: {{}}"
        verdict = desk.analyst.known_verdict(game.cursor)
        if verdict is not Verdict.UNWINNABLE:
            self._show(way, opening + " - checking...")
            after = await desk.analyst.decide(game.referee.replay(game.position, way), desk.limits.quick)
            if after.verdict is Verdict.WINNABLE and verdict is Verdict.UNKNOWN:
                desk.analyst.lines.add(game.position, [*way, *after.moves])
            verdict = after.verdict
        self._show(way, f"{opening} - {_FATES[verdict]}.")

    def _outcome(self, position: Position, way: Way) -> Position:
        game = self._desk.game
        return likeness(game.rules, game.referee.replay(position, way))

    def _more(self) -> str:
        return self._desk.offer(Offer.OTHER_MOVES)

    def _show(self, way: Way, template: str, *extras: str) -> None:
        host = self._desk.host
        host.attempt.mark(Mark.HINT)
        host.point_at(way)
        self._desk.say(fit(template.format(host.describe(way)), *extras))
