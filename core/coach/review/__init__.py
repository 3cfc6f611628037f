"""Looks back on a game: where it was lost, and how well each turn was played."""
