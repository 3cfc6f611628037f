"""What a game is made of: positions, moves, and the description of its piles."""
