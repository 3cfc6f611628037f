# Moved, until its importers follow.
from core.solver.spaces.matching.strategy import *  # noqa: F403
