# Moved, until its importers follow.
from core.solver.spaces.strategy import *  # noqa: F403
