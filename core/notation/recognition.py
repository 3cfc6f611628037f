# Moved, until its importers follow.
from core.notation.reading import *  # noqa: F403
