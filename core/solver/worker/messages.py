# Moved, until its importers follow.
from core.solver.worker import *  # noqa: F403
