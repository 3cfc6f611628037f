"""The styles of the matching spaces, beside the exact one."""

# Neighbours: the game is played from its last card to its first, which loses no win.
BACKWARD = 1
# Sets: an easier game, whose far fewer states refute most lost deals. The passes never run out.
ENDLESS_PASSES = 1
# Lower cards: every discard is made at once, which is lossy.
DISCARD_AT_ONCE = 1
