"""The fair player's line, kept for as long as the game follows it. A new line for each move could loop."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from core.coach.lines import carried
from core.coach.live.conversation import Conversation
from core.coach.steps import foreseeable, without_loops
from core.game import Turn, has_useful_move
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, UNSEEN, Area, Move, Position, Transfer, View, sample


class PlannedLine(NamedTuple):
    """What to play from a view. No moves means that nothing is worth playing."""

    moves: MoveSequence = ()
    # The other lines that were weighed, best first.
    others: tuple[MoveSequence, ...] = ()
    is_free_look: bool = False


class _Waypoint(NamedTuple):
    position: Position
    planned: PlannedLine


class FairPlan:
    """Each line ends by showing a card, by winning or nearer to a win, so following them cannot loop.

    Every position here is that of a view, or a sample of one, so nothing depends on an unseen card.
    """

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.forget()

    def forget(self) -> None:
        self._waypoints: dict[Position, _Waypoint] = {}
        # The view that was last asked about, and its place in the history.
        self._view: View | None = None
        self._cursor = 0

    async def line_from(self, view: View, is_hurried: bool = False) -> PlannedLine:
        """`is_hurried` leaves out the long search of a position with nothing unseen."""
        conversation, game = self._conversation, self._conversation.game
        if kept := self._continued(view):
            return kept
        self._waypoints.clear()
        if not view.is_open:
            planned = await self._advised(view)
        elif not is_hurried and (
            moves := (await conversation.analysis.line(game.cursor, conversation.limits.quick)).moves
        ):
            # The analysis keeps this line, and checks that it still wins when it is carried over.
            return PlannedLine(moves)
        else:
            planned = await self._furthest(view)
        planned = planned._replace(moves=without_loops(game.referee, view.position, planned.moves))
        self._keep(view.position, planned)
        return planned

    def keep_other(self, start: Position, line: MoveSequence) -> None:
        """Follow the rest of this line, should the player take it up."""
        self._keep(self._conversation.game.referee.perform(start, line[0]), PlannedLine(line[1:]))

    def _keep(self, start: Position, planned: PlannedLine) -> None:
        """Remember how a line goes on from each position: from its last visit, unless an earlier line passes there."""
        game, moves = self._conversation.game, planned.moves
        waypoints = {}
        for played, position in enumerate(accumulate(moves[:-1], game.referee.perform, initial=start) if moves else ()):
            rest = planned._replace(moves=moves[played:], others=()) if played else planned
            waypoints[canonical_position(game.rules, position)] = _Waypoint(position, rest)
        self._waypoints = waypoints | self._waypoints

    async def _advised(self, view: View) -> PlannedLine:
        from core.coach.fair import Advice, advise

        conversation, game = self._conversation, self._conversation.game
        advice = await conversation.run(Advice(), advise, game.rules, view, conversation.limits.advice)
        # Real cards are named one draw at a time.
        if advice.is_free_look and not game.has_blanks:
            return PlannedLine(self._whole_look(view.position, advice.moves), is_free_look=True)
        return PlannedLine(advice.moves, advice.others) if advice.moves else await self._furthest(view)

    def _whole_look(self, position: Position, draws: MoveSequence) -> MoveSequence:
        referee = self._conversation.game.referee
        position = referee.replay(position, draws)
        while UNSEEN in position.stock:
            position, draws = referee.perform(position, DRAW), (*draws, DRAW)
        return draws

    async def _furthest(self, view: View) -> PlannedLine:
        from core.coach.fair.furthest import furthest

        conversation, game = self._conversation, self._conversation.game
        referee, sampled = game.referee, sample(view, 0)
        if not has_useful_move(referee, sampled):
            return PlannedLine()
        moves: MoveSequence = await conversation.run((), furthest, game.rules, view, conversation.limits.fallback_hint)
        # Dealing may make the position look worse, but the game cannot be won without it.
        must_deal = referee.piles.draw.deals_round and sampled.stock and not referee.refusal(sampled, DRAW)
        return PlannedLine(moves or ((DRAW,) if must_deal else ()))

    def _continued(self, view: View) -> PlannedLine | None:
        """The rest of a kept line, if the game is still on it and has shown no new card."""
        game, last, since = self._conversation.game, self._view, self._cursor
        self._view, self._cursor = view, game.cursor
        if last is None or last.unseen != view.unseen or last.awaits_shuffle != view.awaits_shuffle:
            return None
        self._follow(last.position, game.turns[since : game.cursor])
        waypoint = self._waypoint(view.position)
        return self._carried(waypoint, view.position) if waypoint else None

    def _follow(self, position: Position, turns: Sequence[Turn]) -> None:
        """Carry the line over wherever the player kept to it and auto-play then led off it."""
        referee = self._conversation.game.referee
        for turn in turns:
            left_at = None
            for move in turn.moves:
                if referee.refusal(position, move):
                    # The history has been changed under the line.
                    return
                position = referee.perform(position, move)
                left_at = self._waypoint(position) or (left_at if _goes_home(move) else None)
            if left_at and (planned := self._carried(left_at, position)):
                self._keep(position, planned)

    def _waypoint(self, position: Position) -> _Waypoint | None:
        return self._waypoints.get(canonical_position(self._conversation.game.rules, position))

    def _carried(self, waypoint: _Waypoint, position: Position) -> PlannedLine | None:
        if position == waypoint.position:
            return waypoint.planned
        referee = self._conversation.game.referee
        line = carried(referee, waypoint.position, waypoint.planned.moves, position, must_win=False)
        return PlannedLine(foreseeable(referee, position, line)) if line else None


def _goes_home(move: Move) -> bool:
    return isinstance(move, Transfer) and move.target.area is Area.FOUNDATION
