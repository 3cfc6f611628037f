# Moved, until its importers follow.
from core.coach.review.game_review import *  # noqa: F403
