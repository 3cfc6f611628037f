"""What an arrangement is worth, tried on one sample after another. A sure win is worth CERTAIN."""

from core.coach.fair.look_ahead import LookAhead
from core.coach.fair.methods import Hindsight, PlayOut
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance
from core.solver.engine.space import Space

CERTAIN = 1000
# About what it costs to fill the blanks and lay the cards out.
_NODES_TO_BEGIN = 12
_MOST_TURNS = 400


class Trials:
    def __init__(self, space: Space, style: int) -> None:
        self.space, self.style = space, style
        self.nodes = 0

    def run(self, cards: Arrangement, sampler: Sampler, first_seed: int, count: int, draws: int) -> list[int]:
        """The same seeds give every arrangement of one view the same samples. `draws` is how far a play-out goes."""
        worths = []
        for sample in range(count):
            sampler.shuffle(first_seed + sample)
            cards.fill(sampler)
            self.space.lay_out(cards, self.style)
            self.nodes += _NODES_TO_BEGIN
            worths.append(self.worth(draws))
        return worths

    def worth(self, draws: int) -> int:
        return 0


class SearchTrials(Trials):
    """The depth-first search, which knows every card. A player cannot take a look back, so each that it does costs."""

    def __init__(self, space: Space, method: Hindsight) -> None:
        super().__init__(space, method.style)
        self.most_nodes, self.halving, self.undecided = method.nodes, method.halving, method.undecided
        self.most_regrets = method.regrets
        self.search: DepthFirstSearch | None = None

    def worth(self, draws: int) -> int:
        if self.search is None:
            self.search = DepthFirstSearch(self.space, Account(Allowance(2**62)))
        else:
            self.search.begin()
        search = self.search
        first, backtracks = search.nodes, search.backtracks
        regrets = 0
        concealed = self.space.concealed()
        while search.nodes - first < self.most_nodes and regrets < self.most_regrets and search.run(search.nodes + 1):
            before, concealed = concealed, self.space.concealed()
            if search.backtracks != backtracks:
                backtracks = search.backtracks
                regrets += max(concealed - before, 0)
        self.nodes += search.nodes - first
        if search.found:
            return self.undecided + (CERTAIN - self.undecided) * self.halving // (self.halving + regrets)
        return 0 if search.exhausted else self.undecided


class PlayTrials(Trials):
    """Play that does not peek: again and again, the cheapest line that a short look ahead finds."""

    def __init__(self, space: Space, method: PlayOut) -> None:
        super().__init__(space, method.style)
        self.look = LookAhead(space, method.move_cost, method.draw_cost, True)
        self.look_nodes, self.points, self.stuck = method.nodes, method.points, method.stuck

    def worth(self, draws: int) -> int:
        look, space = self.look, self.space
        first = look.nodes
        is_stuck = True
        for _ in range(_MOST_TURNS):
            if space.won():
                break
            goal = look.search(self.look_nodes)
            if goal == 0 and not look.is_exhausted():
                look.go_to(0)
                goal = look.search(8 * self.look_nodes)
            if goal and look.is_draw(goal):
                draws -= 1
            if draws < 0:
                goal, is_stuck = look.parent_of(goal), False
            look.go_to(goal)
            if goal == 0 or draws < 0:
                break
        self.nodes += look.nodes - first
        if space.won():
            return CERTAIN
        return CERTAIN - space.prospect() * CERTAIN // self.points - (self.stuck if is_stuck else 0)
