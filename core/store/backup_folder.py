# Moved, until its importers follow.
from core.store.db.backups import *  # noqa: F403
