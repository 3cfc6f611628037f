"""What serves the whole application: the player's profile, the order of input, and care of the record."""
