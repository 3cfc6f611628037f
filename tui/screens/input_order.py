# Moved, until its importers follow.
from tui.screens.shell.input_order import *  # noqa: F403
