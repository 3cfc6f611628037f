"""The generic space, which plays whatever the descriptions of the piles say. docs/solver-building.md explains it."""
