"""The fair player's line, kept for as long as the game follows it. Asked afresh after each move, it could go round."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from core.coach.adapting import carried_line
from core.coach.conversation import Conversation
from core.coach.steps import foreseeable, without_loops
from core.game import Turn, has_useful_move
from core.game.likeness import likeness
from core.game.ways import MoveSequence
from core.rules import DRAW, UNSEEN, Area, Move, Position, Transfer, View, sample


class PlannedLine(NamedTuple):
    """What to play from a view. No moves means that nothing is worth playing."""

    moves: MoveSequence = ()
    # The other lines that were weighed, best first.
    others: tuple[MoveSequence, ...] = ()
    is_free_look: bool = False


class _Stop(NamedTuple):
    position: Position
    course: PlannedLine


class FairPlan:
    """Each line ends by showing a card, by winning or nearer to a win, so following them cannot loop.

    Everything here is a view or a sample of one.
    """

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.forget()

    def forget(self) -> None:
        self._stops: dict[Position, _Stop] = {}
        # The view that was last asked about, and its place in the history.
        self._view: View | None = None
        self._cursor = 0

    async def course(self, view: View, is_hurried: bool = False) -> PlannedLine:
        """`is_hurried` leaves out the long search of a position with nothing unseen."""
        conversation, game = self._conversation, self._conversation.game
        if kept := self._kept(view):
            return kept
        self._stops.clear()
        if not view.is_open:
            course = await self._advised(view)
        elif not is_hurried and (
            moves := (await conversation.analysis.line(game.cursor, conversation.limits.quick)).moves
        ):
            # The analysis keeps this line, and checks that it still wins when it is carried over.
            return PlannedLine(moves)
        else:
            course = await self._sensible(view)
        course = course._replace(moves=without_loops(game.referee, view.position, course.moves))
        self._keep(view.position, course)
        return course

    def keep_other(self, start: Position, line: MoveSequence) -> None:
        """Follow the rest of this line, should the player take it up."""
        self._keep(self._conversation.game.referee.perform(start, line[0]), PlannedLine(line[1:]))

    def _keep(self, start: Position, course: PlannedLine) -> None:
        """A line that comes to like positions goes on from the last. Where it meets a kept line, that goes on."""
        game, moves = self._conversation.game, course.moves
        stops = {}
        for played, position in enumerate(accumulate(moves[:-1], game.referee.perform, initial=start) if moves else ()):
            rest = course._replace(moves=moves[played:], others=()) if played else course
            stops[likeness(game.rules, position)] = _Stop(position, rest)
        self._stops = stops | self._stops

    async def _advised(self, view: View) -> PlannedLine:
        from core.coach.fair import Advice, advise

        conversation, game = self._conversation, self._conversation.game
        advice = await conversation.run(Advice(), advise, game.rules, view, conversation.limits.advice)
        # Real cards are named one draw at a time.
        if advice.is_free_look and not game.has_blanks:
            return PlannedLine(self._whole_look(view.position, advice.moves), is_free_look=True)
        return PlannedLine(advice.moves, advice.others) if advice.moves else await self._sensible(view)

    def _whole_look(self, position: Position, draws: MoveSequence) -> MoveSequence:
        referee = self._conversation.game.referee
        position = referee.replay(position, draws)
        while UNSEEN in position.stock:
            position, draws = referee.perform(position, DRAW), (*draws, DRAW)
        return draws

    async def _sensible(self, view: View) -> PlannedLine:
        from core.coach.furthest import furthest

        conversation, game = self._conversation, self._conversation.game
        referee, alike = game.referee, sample(view, 0)
        if not has_useful_move(referee, alike):
            return PlannedLine()
        moves: MoveSequence = await conversation.run((), furthest, game.rules, view, conversation.limits.sensible)
        # A deal may look worse than what it covers, but it has to come.
        must_deal = (referee.piles.draw.deals_round and bool(alike.stock)) and not referee.refusal(alike, DRAW)
        return PlannedLine(moves or ((DRAW,) if must_deal else ()))

    def _kept(self, view: View) -> PlannedLine | None:
        game, last, since = self._conversation.game, self._view, self._cursor
        self._view, self._cursor = view, game.cursor
        if last is None or last.unseen != view.unseen or last.awaits_shuffle != view.awaits_shuffle:
            return None
        self._follow(last.position, game.turns[since : game.cursor])
        stop = self._stop_at(view.position)
        return self._carried(stop, view.position) if stop else None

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
                left_at = self._stop_at(position) or (left_at if _goes_home(move) else None)
            if left_at and (course := self._carried(left_at, position)):
                self._keep(position, course)

    def _stop_at(self, position: Position) -> _Stop | None:
        return self._stops.get(likeness(self._conversation.game.rules, position))

    def _carried(self, stop: _Stop, position: Position) -> PlannedLine | None:
        if position == stop.position:
            return stop.course
        referee = self._conversation.game.referee
        carried = carried_line(referee, stop.position, stop.course.moves, position)
        return PlannedLine(foreseeable(referee, position, carried)) if carried else None


def _goes_home(move: Move) -> bool:
    return isinstance(move, Transfer) and move.target.area is Area.FOUNDATION
