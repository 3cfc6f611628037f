"""The literal rules: dealing, legal moves, valid positions, what the player can see and which moves are safe."""
