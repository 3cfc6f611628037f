"""Spaces for building games played on the columns alone. docs/solver-building.md explains them."""
