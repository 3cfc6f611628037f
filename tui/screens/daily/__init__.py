"""The daily challenges: their calendar, finding a deal, and sharing a result."""

from tui.screens.daily.calendar import CalendarPanel

__all__ = ["CalendarPanel"]
