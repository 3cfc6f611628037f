"""The generic space, which plays whatever the description of a game's piles says."""
