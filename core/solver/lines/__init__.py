# Moved, until its importers follow.
from core.solver.shortening import *  # noqa: F403
