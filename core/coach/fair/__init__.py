"""The fair player, which is given a `View` and so cannot peek. docs/fair-player.md explains how it plays."""

from core.coach.fair.advice import Advice, advise
from core.coach.fair.judgement import Grade, Judgement, judge
from core.coach.fair.outlook import Outlook, outlook
from core.coach.jobs import finish

__all__ = ["Advice", "Grade", "Judgement", "Outlook", "advise", "finish", "judge", "outlook"]
