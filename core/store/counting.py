# Moved, until its importers follow.
from core.store.tables.counting import *  # noqa: F403
