# Moved, until its importers follow.
from tui.screens.shell.profile import *  # noqa: F403
