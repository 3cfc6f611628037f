# Moved, until its importers follow.
from core.lab.experiment import *  # noqa: F403
