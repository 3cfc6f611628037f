# Moved, until its importers follow.
from core.solver.spaces.piles.strategy import *  # noqa: F403
