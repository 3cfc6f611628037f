# Moved, until its importers follow.
from core.notation.orientation import *  # noqa: F403
