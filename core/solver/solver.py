"""Runs a space's plan of searches on one position, and turns what they find into a checked verdict."""

from collections.abc import Iterator, Sequence
from itertools import chain
from time import perf_counter

from core.errors import IllegalMoveError
from core.rules import Move, Position, Rules, referee_for
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.engine.beam import BeamSearch
from core.solver.engine.best_first import BestFirstSearch
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance, OutOfRoomError
from core.solver.engine.search import Search
from core.solver.engine.space import EXACT, Space
from core.solver.plan import Beam, Dive, Exhaust, Refute, Step
from core.solver.replayer import Replayer
from core.solver.result import DEFAULT_MEMORY_MB, Effort, Result, Verdict
from core.solver.shortcuts import ALL_SHORTCUTS, Shortcut
from core.solver.shortening import literal_line, short_line
from core.solver.spaces.registry import space_for, strategy_for

_ENDLESS = 2**62
_FIRST_SLICE = 1000
_SLICE_SECONDS = 0.005
_PLAIN_PLAY = Shortcut.SYMMETRY | Shortcut.SAFE_MOVES | Shortcut.DOMINANCE
_LONGEST_DESCENT = 1000


def plan_for(rules: Rules, shortcuts: Shortcut = ALL_SHORTCUTS) -> Iterator[Step]:
    """The searches to try, in order. Which easier game comes next may depend on how the last one went."""
    plan = strategy_for(rules, shortcuts).plan(rules, shortcuts) if Shortcut.FIRST_PASSES in shortcuts else ()
    return chain(plan, [Exhaust(_ENDLESS)])


class Solver:
    """A search that can be run a little at a time. The position must be valid for the rules.

    `steps`, if given, are run in place of the whole plan, so that each step can be tested on its own.
    """

    def __init__(
        self,
        rules: Rules,
        position: Position,
        memory_mb: int = DEFAULT_MEMORY_MB,
        shortcuts: Shortcut = ALL_SHORTCUTS,
        steps: Sequence[Step] = (),
    ) -> None:
        started = perf_counter()
        self.rules = rules
        self.position = position
        self._cards = Arrangement(position)
        self._shortcuts = shortcuts
        self._given_steps = steps
        self._allowance = Allowance(memory_mb * 2**20)
        self._strategy = strategy_for(rules, shortcuts)
        self._idle_spaces: list[Space] = []
        self._begin()
        self.seconds = perf_counter() - started

    def _begin(self) -> None:
        # True once there is a verdict, or nothing is left to try.
        self.finished = False
        # The verdict before any win has been replayed, so only for estimates. The current search is the one that won.
        self.finding = Verdict.UNKNOWN
        self._steps = iter(self._given_steps or plan_for(self.rules, self._shortcuts))
        self._step_number = 0
        self._current: Search | None = None
        self._step_ends_at = 0
        # The one search that is kept between steps, so that each `Exhaust` resumes it.
        self._exhaustive: Search | None = None
        self._exhaustive_overflowed = False
        # Whether the current search is of an easier game.
        self._refuting = False
        self._spent = Effort()

    def start_again(self, sampler: Sampler) -> None:
        """Begin again with other cards in the position's blanks. After this, ask for `finding` and not `result`."""
        if self._current is not None:
            self._retire(self._current)
        if self._exhaustive is not None:
            self._retire(self._exhaustive)
        self._cards.fill(sampler)
        self._begin()

    @property
    def effort(self) -> Effort:
        effort = self._spent
        for search in {self._current, self._exhaustive}:
            if search is not None:
                effort = _plus(effort, search)
        return effort

    def run(self, seconds: float | None = None, nodes: int | None = None) -> bool:
        """Search for at most this much more time and about this many more nodes, and return `finished`."""
        started = now = perf_counter()
        nodes_left = _ENDLESS if nodes is None else nodes
        slice_nodes = _FIRST_SLICE
        while not self.finished and nodes_left > 0 and (seconds is None or now - started < seconds):
            searched = self._run_slice(min(slice_nodes, nodes_left))
            nodes_left -= searched
            before, now = now, perf_counter()
            if now - before >= _SLICE_SECONDS:
                slice_nodes = max(slice_nodes // 2, 1)
            elif searched >= slice_nodes:  # a slice cut short by the end of a step says nothing about speed
                slice_nodes *= 2
        self.seconds += now - started
        return self.finished

    def _run_slice(self, nodes: int) -> int:
        """Advance the current step of the plan, and return the nodes that this took."""
        search = self._current
        if search is None:
            return self._begin_step()
        before = search.nodes
        try:
            can_go_on = search.run(min(before + nodes, self._step_ends_at))
        except (OutOfRoomError, MemoryError):
            self._exhaustive_overflowed |= search is self._exhaustive
            can_go_on = False
        if search.found and not self._refuting:
            self.finding, self.finished = Verdict.WINNABLE, True
        elif search.exhausted and (self._refuting or search.space.loses_no_win()):
            self.finding, self.finished = Verdict.UNWINNABLE, True
        elif not can_go_on or search.nodes >= self._step_ends_at:
            self._current = None
            if not can_go_on or search is not self._exhaustive:
                self._retire(search)
        return search.nodes - before

    def _begin_step(self) -> int:
        step = next(self._steps, None)
        self._step_number += 1
        self._refuting = isinstance(step, Refute)
        if step is None:
            self.finished = True
            return 0
        if isinstance(step, Exhaust) and self._exhaustive is not None:
            self._current, self._step_ends_at = self._exhaustive, self._exhaustive.nodes + step.nodes
            return 0
        if isinstance(step, Exhaust) and self._exhaustive_overflowed:
            return 0
        account = Account(self._allowance)
        try:
            search = self._new_search(step, account)
        except (OutOfRoomError, MemoryError):
            account.close()
            self.finished = True
            return 0
        self._current, self._step_ends_at = search, step.nodes
        return search.nodes

    def _new_search(self, step: Step, account: Account) -> Search:
        if isinstance(step, Refute):
            step.easier.lay_out(self._cards, step.style)
            return DepthFirstSearch(step.easier, account)
        space = self._idle_spaces.pop() if self._idle_spaces else self._strategy.space(self.rules, self._shortcuts)
        space.lay_out(self._cards, step.style)
        if isinstance(step, Exhaust):
            self._exhaustive = DepthFirstSearch(space, account)
            return self._exhaustive
        if isinstance(step, Dive):
            return DepthFirstSearch(space, account, step.noise, self._step_number)
        if isinstance(step, Beam):
            return BeamSearch(
                space, account, step.noise, self._step_number, step.width, step.patience, step.crowd, step.sameness
            )
        return BestFirstSearch(space, account, step.noise, self._step_number, step.move_cost)

    def _retire(self, search: Search) -> None:
        if search is self._exhaustive or not self._refuting:
            self._idle_spaces.append(search.space)
        if search is self._exhaustive:
            self._exhaustive = None
        self._spent = _plus(self._spent, search)
        search.account.close()
        search.space.release()

    def result(self, shorten: bool = True, replayer: Replayer | None = None) -> Result:
        """The verdict so far. A win counts only if its line replays: through the literal rules, or in a replayer."""
        if self._current is None or self.finding is not Verdict.WINNABLE:
            is_full = self.finished and self.finding is Verdict.UNKNOWN
            return Result(self.finding, (), self.effort, self.seconds, "its memory is full" if is_full else "")
        winner, start = self._current, self.position
        moves = short_line(self._shortest_win(winner), start) if shorten else literal_line(winner, start)
        if (replayer and replayer.wins(start, moves)) or self._replays(moves):
            return Result(Verdict.WINNABLE, tuple(moves), self.effort, self.seconds)
        return Result(Verdict.UNKNOWN, (), self.effort, self.seconds, "the line that it found does not replay")

    def _shortest_win(self, winner: Search) -> Search:
        """Some spaces have brief searches that aim at a short line. Their nodes do not count towards the effort."""
        winners = [winner]
        for step in self._strategy.tidying(self.rules):
            search = self._new_search(step, Account(Allowance(_ENDLESS)))
            search.run(step.nodes)
            if search.found:
                winners.append(search)
        return min(winners, key=lambda search: len(literal_line(search, self.position))) if winners[1:] else winner

    def _replays(self, moves: list[Move]) -> bool:
        referee = referee_for(self.rules)
        try:
            return referee.is_won(referee.replay(self.position, moves))
        except IllegalMoveError:
            return False


def _plus(effort: Effort, search: Search) -> Effort:
    return Effort(
        effort.nodes + search.nodes,
        effort.backtracks + search.backtracks,
        effort.safe_moves + search.safe_moves,
        effort.table_hits + search.table_hits,
    )


def rated_moves(rules: Rules, position: Position) -> list[list[Move]]:
    """The moves that the search would try, the best-rated first, each as literal moves. None is proved."""
    space = space_for(rules, _PLAIN_PLAY)
    space.load(position, EXACT)
    lines = []
    for move in space.rated_moves():
        space.load(position, EXACT)
        lines.append(space.literal_moves(position, [move]))
    return lines


def first_descent(rules: Rules, position: Position, noise: int = 0, seed: int = 0) -> list[Move]:
    """Plausible play with no search: safe moves, or else the best-rated move to a new state, until won or stuck.

    Up to `noise` is added to each rating. In building games, ratings span about 150.
    """
    space = space_for(rules, _PLAIN_PLAY | Shortcut.REACH_STOCK)
    space.load(position, EXACT)
    search = DepthFirstSearch(space, Account(Allowance(DEFAULT_MEMORY_MB * 2**20)), noise, seed)
    search.descend(_LONGEST_DESCENT)
    return literal_line(search, position)
