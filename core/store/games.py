# Moved, until its importers follow.
from core.store.tables.games import *  # noqa: F403
