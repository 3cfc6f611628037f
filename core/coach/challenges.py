# Moved, until its importers follow.
from core.coach.deals.challenges import *  # noqa: F403
