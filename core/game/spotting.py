# Moved, until its importers follow.
from core.game.scoring import *  # noqa: F403
