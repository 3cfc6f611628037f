"""Positions in which few moves are right, and the answer can be found from what shows."""
