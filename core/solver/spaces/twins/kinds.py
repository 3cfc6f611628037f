# Moved, until its importers follow.
from core.solver.spaces.twins.strategy import *  # noqa: F403
