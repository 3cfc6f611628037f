# Moved, until its importers follow.
from core.coach.puzzles.finding import *  # noqa: F403
