# Moved, until its importers follow.
from core.coach.records import *  # noqa: F403
