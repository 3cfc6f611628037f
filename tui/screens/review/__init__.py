"""The review of a game: its outlook as a chart, the table, and what the coach says of each turn."""

from tui.screens.review.screen import ReviewScreen

__all__ = ["ReviewScreen"]
