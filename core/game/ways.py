# Moved, until its importers follow.
from core.game.shorthand import *  # noqa: F403
