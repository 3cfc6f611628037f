# Moved, until its importers follow.
from core.coach.puzzles.puzzle import *  # noqa: F403
