"""The play screen.

`screen.PlayScreen` shows the game and plays the moves that the table reports. It hands each command to
`commands.Commands`, which acts on the screen. Only `screen`, `rows`, `scoreboard` and `next_game` are imported before
the first frame, so the others are imported inside the functions that need them.
"""
