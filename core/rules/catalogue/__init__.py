"""The games on offer: built in, the player's own, and their options."""
