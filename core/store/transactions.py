# Moved, until its importers follow.
from core.store.db.connections import *  # noqa: F403
