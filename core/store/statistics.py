# Moved, until its importers follow.
from core.store.tables.statistics import *  # noqa: F403
