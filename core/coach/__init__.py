"""What the solver can tell a player: hints, verdicts, the move that lost a game, and deals that can be won.

A `Coach` answers a player through a `FrontEnd`, one `Conversation` at a time, from an `Analysis` of the game.
"""
