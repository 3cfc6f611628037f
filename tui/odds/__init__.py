"""Measured win rates as text, charts, JSON and CSV, for `bozo odds` and the Odds screen."""
