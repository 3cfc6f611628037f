# Moved, until its importers follow.
from core.solver.spaces.columns.weights import *  # noqa: F403
