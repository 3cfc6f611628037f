# Moved, until its importers follow.
from core.store.tables.challenges import *  # noqa: F403
