# Moved, until its importers follow.
from core.store.db.recovery import *  # noqa: F403
