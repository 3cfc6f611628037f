"""Trials that do not peek: again and again, the cheapest line that a short look ahead finds."""

from core.coach.fair.look_ahead import LookAhead
from core.coach.fair.methods import PlayOut
from core.coach.fair.trials import Trials
from core.solver.engine.space import Space

# In place of a number of draws.
NO_HORIZON = -1
_MOST_TURNS = 400
# The most that a lost game is worth. Without it, lines that seldom win could not be told apart.
_NEAR_MISS = 300


class PlayTrials(Trials):
    def __init__(self, space: Space, method: PlayOut) -> None:
        super().__init__(space, method.search.style)
        self.look = LookAhead(space, method.search)
        self.look_nodes, self.points, self.far_miss = method.search.nodes, method.horizon_points, method.far_miss

    def settles(self, draws: int) -> bool:
        space, first = self.space, self.look.nodes
        is_stuck = self.play(draws)
        self.nodes += self.look.nodes - first
        if space.won():
            self.worth = self.certain
        elif draws < 0:
            self.worth = _NEAR_MISS * self.far_miss // (self.far_miss + space.score())
        else:
            self.worth = self.certain - space.prospect() * self.certain // self.points - is_stuck * self.certain // 2
        return True

    def play(self, draws: int) -> bool:
        """Says whether it ended short of its horizon."""
        look = self.look
        for _ in range(_MOST_TURNS):
            if self.space.won():
                break
            goal = look.search(self.look_nodes)
            if goal == 0 and not look.is_exhausted:
                look.go_to(0)
                goal = look.search(4 * self.look_nodes)
            goal = look.up_to_showing(goal)
            if goal and look.is_draw(goal):
                if draws == 0:
                    look.go_to(look.parent_of(goal))
                    return False
                draws -= 1
            look.go_to(goal)
            if goal == 0:
                break
        return True
