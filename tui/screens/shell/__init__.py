"""What serves the whole application: the player's profile, the order of input, and plain ASCII output."""
