# Moved, until its importers follow.
from core.store.saves.attempt import *  # noqa: F403
