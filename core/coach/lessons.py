# Moved, until its importers follow.
from core.coach.live.lessons import *  # noqa: F403
