"""Search spaces for the match, row and clock families. docs/solver-matching.md explains their shortcuts."""
