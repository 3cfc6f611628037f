"""Hint: the next move of a winning line or else a guess and, when asked again, each of the other moves."""

from core.coach.conversation import Conversation
from core.coach.marks import Mark
from core.coach.wording import fit, peeking
from core.game import has_useful_move
from core.game.likeness import likeness
from core.game.ways import Way
from core.rules import Position
from core.solver import Verdict
from core.text.offers import Offer

_FATES = {
    Verdict.WINNABLE: "keeps the win",
    Verdict.UNWINNABLE: "loses",
    Verdict.UNKNOWN: "outcome unknown",
}


class Hints:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._searching = False
        self._hinted: Way | None = None
        # How many of the other moves have been offered; None until the first hint has been given.
        self._offered: int | None = None

    def reset(self) -> None:
        self._hinted = self._offered = None

    def ask(self) -> None:
        conversation = self._conversation
        if not conversation.game.rules.has_choices:
            self._point_out_forced_move()
        elif self._searching and conversation.is_keeping_player_waiting:
            conversation.start(self._guess(Verdict.UNKNOWN))
        elif self._offered is None:
            conversation.start(self._first(), f"Looking for a winning move. {conversation.offer(Offer.GUESS)}")
        else:
            conversation.start(self._next_other(self._offered))

    def _point_out_forced_move(self) -> None:
        conversation = self._conversation
        if way := tuple(conversation.game.referee.legal_moves(conversation.game.position)):
            conversation.front_end.point_at(way)
            conversation.say(fit(f"Hint: {conversation.front_end.describe(way)}.", "This game has no choices."))
        else:
            conversation.say(f"No move is left. {conversation.offer(Offer.NEW_DEAL)}")

    async def _first(self) -> None:
        conversation, game = self._conversation, self._conversation.game
        self._searching = True
        try:
            answer = await conversation.analysis.line(game.cursor, conversation.limits.quick)
        finally:
            self._searching = False
        if conversation.is_live:
            conversation.show_verdict(answer.verdict)
        if answer.verdict is not Verdict.WINNABLE:
            await self._guess(answer.verdict)
            return
        self._hinted, self._offered = conversation.analysis.lines.first_step(game.position, answer.moves), 0
        self._show(self._hinted, "Proven to win: {}.", peeking(game), self._more())

    async def _guess(self, verdict: Verdict) -> None:
        """The best-rated move to a position that the game has not been in, so that guesses cannot go round."""
        conversation, game = self._conversation, self._conversation.game
        rated = (await conversation.analysis.options(game.position)).rated
        visited = {likeness(game.rules, game.position_at(cursor)) for cursor in range(game.cursor + 1)}
        fresh = (way for way in rated if self._outcome(game.position, way) not in visited)
        self._hinted, self._offered = next(fresh, None) if has_useful_move(game.referee, game.position) else None, 0
        lost = verdict is Verdict.UNWINNABLE
        if self._hinted is None and lost:
            way_out = await conversation.way_out()
            conversation.show_verdict(verdict)
            conversation.say(fit("No move wins, and none is worth a guess.", conversation.offer(way_out)))
        elif self._hinted is None:
            conversation.say(fit("No win found, and no new move to suggest.", conversation.offer(Offer.KEEP_SEARCHING)))
        elif lost:
            self._show(self._hinted, "No move wins. A guess: {}.", peeking(game), self._more())
        else:
            self._show(self._hinted, "A guess, not proven: {}.", self._more())

    async def _next_other(self, offered: int) -> None:
        conversation, game = self._conversation, self._conversation.game
        rated, unrated = await conversation.analysis.options(game.position)
        hinted = self._hinted and self._outcome(game.position, self._hinted)
        others = [way for way in (*rated, *unrated) if self._outcome(game.position, way) != hinted]
        if not others:
            self._offered = None
            conversation.say(
                f"The only move: {conversation.front_end.describe(self._hinted)}."
                if self._hinted
                else "No move is left."
            )
            return
        offered %= len(others)
        way = others[offered]
        self._offered = offered + 1 if offered + 1 < len(others) else None
        opening = f"Other move {offered + 1} of {len(others)}: {{}}"
        verdict = conversation.analysis.known_verdict(game.cursor)
        if verdict is not Verdict.UNWINNABLE:
            self._show(way, opening + " - checking...")
            after = await conversation.analysis.decide(
                game.referee.replay(game.position, way), conversation.limits.quick
            )
            if after.verdict is Verdict.WINNABLE and verdict is Verdict.UNKNOWN:
                conversation.analysis.lines.add(game.position, [*way, *after.moves])
            verdict = after.verdict
        self._show(way, f"{opening} - {_FATES[verdict]}.")

    def _outcome(self, position: Position, way: Way) -> Position:
        game = self._conversation.game
        return likeness(game.rules, game.referee.replay(position, way))

    def _more(self) -> str:
        return self._conversation.offer(Offer.OTHER_MOVES)

    def _show(self, way: Way, template: str, *extras: str) -> None:
        front_end = self._conversation.front_end
        front_end.attempt.mark(Mark.HINT)
        front_end.point_at(way)
        self._conversation.say(fit(template.format(front_end.describe(way)), *extras))
