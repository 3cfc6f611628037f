# Moved, until its importers follow.
from core.solver.spaces.columns.strategy import *  # noqa: F403
