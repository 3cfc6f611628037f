"""Runs each step of a plan on its own. In a whole plan the first step decides a small position, and hides the rest."""

from itertools import islice

from core.solver import ALL_SHORTCUTS, Verdict
from core.solver.plan import Beam, Exhaust, Refute
from core.solver.solver import Solver, plan_for
from core.solver.spaces.registry import space_for

# Every plan has used each of its kinds of step by then.
_STEPS_READ = 40
_INTERRUPTED_AFTER = 5


def steps_that_prove_a_loss(rules, position, nodes):
    """The steps that call the position lost, either in a new space or in one that an earlier search has used."""
    proofs, tried, earlier = [], set(), []
    probe = space_for(rules, ALL_SHORTCUTS)
    for step in _steps(rules):
        kind = (type(step), step.style, bool(getattr(step, "noise", 0)))
        runs = []
        if isinstance(step, Refute):
            # The plan chooses its next easier game by how this search ends, so none may be skipped.
            runs = [[step._replace(nodes=nodes)]]
        elif kind not in tried and _can_prove(probe, position, step):
            alone = [step._replace(nodes=nodes)]
            runs = [alone, earlier[-2:] + alone] if earlier else [alone]
        tried.add(kind)
        for steps in runs:
            solver = Solver(rules, position, steps=steps)
            solver.run()
            if solver.finding is Verdict.UNWINNABLE:
                proofs.append(step)
        if not isinstance(step, Refute | Exhaust):
            earlier.append(step._replace(nodes=_INTERRUPTED_AFTER))
    return proofs


def _steps(rules):
    yield from islice(plan_for(rules), _STEPS_READ)
    yield Exhaust(0)


def _can_prove(space, position, step):
    space.load(position, step.style)
    return not isinstance(step, Beam) and space.loses_no_win()
