"""What the solver can tell a player: hints, verdicts, the move that lost a game, and deals that can be won.

The modules here are shared by the folders: `fair` plays without peeking, `reasons` explains a move, `deals` picks
winnable ones, `review` and `puzzles` look back on lost games, and `live` answers the player at the table.
"""
