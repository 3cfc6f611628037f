# Moved, until its importers follow.
from core.store.saves.rows import *  # noqa: F403
