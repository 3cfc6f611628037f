# Moved, until its importers follow.
from core.notation.builder import *  # noqa: F403
