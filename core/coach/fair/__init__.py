"""The fair player, which is given a `View` and so cannot peek. docs/coach.md explains how it plays."""

from core.coach.fair.advice import advise
from core.coach.fair.outlook import Outlook, outlook
from core.coach.jobs import finish

__all__ = ["Outlook", "advise", "finish", "outlook"]
