# Moved, until its importers follow.
from core.coach.review.grading import *  # noqa: F403
