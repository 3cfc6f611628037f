# Moved, until its importers follow.
from core.coach.live.coach import *  # noqa: F403
