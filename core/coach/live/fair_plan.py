"""The fair player's line, kept for as long as the game follows it. A new line for each move could loop."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from core.coach.analysis import carried
from core.coach.jobs import Advice
from core.coach.live.conversation import Conversation, Responder
from core.coach.steps import foreseeable
from core.coach.tidying import without_loops
from core.errors import BadInputError
from core.game import Turn, has_useful_move
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, UNSEEN, Area, Position, Transfer, View, sample


class _Waypoint(NamedTuple):
    position: Position
    advice: Advice


class FairPlan(Responder):
    """Each line ends by showing a card, by winning or nearer to a win, so following them cannot loop.

    Every position here is that of a view, or a sample of one, so nothing depends on an unseen card.
    """

    def __init__(self, conversation: Conversation) -> None:
        super().__init__(conversation)
        self.forget()

    def forget(self) -> None:
        self._waypoints: dict[Position, _Waypoint] = {}
        # The view that was last asked about, and its place in the history.
        self._view: View | None = None
        self._cursor = 0

    async def line_from(self, view: View, is_hurried: bool = False) -> Advice:
        """`is_hurried` leaves out the long search of a position with nothing unseen."""
        if kept := self._continued(view):
            return kept
        self._waypoints.clear()
        if not view.is_open:
            advice = await self._advised(view)
        elif not is_hurried and (moves := (await self.analysis.line(self.game.cursor, self.limits.quick)).moves):
            # The analysis keeps this line, and checks that it still wins when it is carried over.
            return Advice(moves)
        else:
            advice = await self._furthest(view)
        advice = advice._replace(moves=without_loops(self.game.referee, view.position, advice.moves))
        self._keep(view.position, advice)
        return advice

    def kept_line(self, position: Position) -> MoveSequence:
        """The line that is kept from a position of a view, if there is one."""
        waypoint = self._waypoint(position)
        return waypoint.advice.moves if waypoint and waypoint.position == position else ()

    def keep_other(self, start: Position, line: MoveSequence) -> None:
        """Follow the rest of this line, should the player take it up."""
        self._keep(self.game.referee.perform(start, line[0]), Advice(line[1:]))

    def _keep(self, start: Position, advice: Advice) -> None:
        """Remember how a line goes on from each position: from its last visit, unless an earlier line passes there."""
        moves, waypoints = advice.moves, {}
        positions = accumulate(moves[:-1], self.game.referee.perform, initial=start) if moves else ()
        for played, position in enumerate(positions):
            rest = advice._replace(moves=moves[played:], others=()) if played else advice
            waypoints[canonical_position(self.game.rules, position)] = _Waypoint(position, rest)
        self._waypoints = waypoints | self._waypoints

    async def _advised(self, view: View) -> Advice:
        from core.coach.fair import advise
        from core.coach.fair.methods import own_method

        try:
            method = own_method(self.game.rules)
        except BadInputError as error:
            return Advice(obstacle=str(error))
        advice = await self.conversation.run(Advice(), advise, self.game.rules, view, self.limits.advice, True, method)
        # A free look goes through the whole stock at once. Not so if the cards are real ones that are named a draw at a
        # time, or are drawn singly, as one of those may be safe to send home.
        if advice.is_free_look and not self.game.has_blanks and self.game.referee.piles.draw.at_a_time > 1:
            draws, position = advice.moves, self.game.referee.replay(view.position, advice.moves)
            while UNSEEN in position.stock:
                draws, position = (*draws, DRAW), self.game.referee.perform(position, DRAW)
            return Advice(draws, is_free_look=True)
        return advice._replace(is_free_look=False) if advice.moves else await self._furthest(view)

    async def _furthest(self, view: View) -> Advice:
        from core.coach.fair.furthest import furthest

        referee, sampled, budget = self.game.referee, sample(view, 0), self.limits.fallback_hint
        if not has_useful_move(referee, sampled):
            return Advice()
        moves: MoveSequence = await self.conversation.run((), furthest, referee.rules, view, budget)
        # Dealing may make the position look worse, but the game cannot be won without it.
        must_deal = referee.piles.draw.deals_round and sampled.stock and not referee.refusal(sampled, DRAW)
        return Advice(moves or ((DRAW,) if must_deal else ()))

    def _continued(self, view: View) -> Advice | None:
        """The rest of a kept line, if the game is still on it and has shown no new card."""
        last, since = self._view, self._cursor
        self._view, self._cursor = view, self.game.cursor
        if last is None or last.unseen != view.unseen or last.awaits_shuffle != view.awaits_shuffle:
            return None
        self._follow(last.position, self.game.turns[since : self.game.cursor])
        waypoint = self._waypoint(view.position)
        return self._carried(waypoint, view.position) if waypoint else None

    def _follow(self, position: Position, turns: Sequence[Turn]) -> None:
        """Carry the line over wherever the player kept to it and auto-play then led off it."""
        referee = self.game.referee
        for turn in turns:
            left_at = None
            for move in turn.moves:
                if referee.refusal(position, move):
                    # The history has been changed under the line.
                    return
                position = referee.perform(position, move)
                goes_home = isinstance(move, Transfer) and move.target.area is Area.FOUNDATION
                left_at = self._waypoint(position) or (left_at if goes_home else None)
            if left_at and (advice := self._carried(left_at, position)):
                self._keep(position, advice)

    def _waypoint(self, position: Position) -> _Waypoint | None:
        return self._waypoints.get(canonical_position(self.game.rules, position))

    def _carried(self, waypoint: _Waypoint, position: Position) -> Advice | None:
        if position == waypoint.position:
            return waypoint.advice
        referee = self.game.referee
        line = carried(referee, waypoint.position, waypoint.advice.moves, position, must_win=False)
        return Advice(foreseeable(referee, position, line)) if line else None
