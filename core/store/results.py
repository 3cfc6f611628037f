# Moved, until its importers follow.
from core.store.tables.results import *  # noqa: F403
