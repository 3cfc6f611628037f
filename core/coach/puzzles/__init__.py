"""Positions in which few moves keep the win, and the answer can be found from what shows."""
