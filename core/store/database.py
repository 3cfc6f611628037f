# Moved, until its importers follow.
from core.store.db.database import *  # noqa: F403
