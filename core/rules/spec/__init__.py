"""Rules files: their fields and named sets of piles, the checks on them, and the compiler."""
