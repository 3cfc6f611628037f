# Moved, until its importers follow.
from core.coach.review.wording import *  # noqa: F403
