"""The generic space, for the registry."""

from core.solver.spaces.kind import SpaceKind
from core.solver.spaces.piles.claims import PLAYED
from core.solver.spaces.piles.space import PileSpace
from core.solver.spaces.piles.tactics import generic_plan

GENERIC = SpaceKind(PLAYED, PileSpace, generic_plan)
