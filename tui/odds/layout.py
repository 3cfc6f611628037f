# Moved, until its importers follow.
from tui.odds.reports import *  # noqa: F403
