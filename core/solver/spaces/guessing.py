# Moved, until its importers follow.
from core.solver.spaces.literal import *  # noqa: F403
