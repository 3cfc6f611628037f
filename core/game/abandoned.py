# Moved, until its importers follow.
from core.game.history import *  # noqa: F403
