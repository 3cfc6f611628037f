# Moved, until its importers follow.
from core.game.canonical import *  # noqa: F403
