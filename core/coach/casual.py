# Moved, until its importers follow.
from core.coach.deals.casual import *  # noqa: F403
