# Moved, until its importers follow.
from core.dealing.other_programs import *  # noqa: F403
