# Moved, until its importers follow.
from core.coach.fair.advice import *  # noqa: F403
