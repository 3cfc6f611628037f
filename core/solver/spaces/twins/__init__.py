"""The space for Klondike and its kin. docs/solver-building.md explains it."""
