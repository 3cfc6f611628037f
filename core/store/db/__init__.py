"""The SQLite file that holds the player's saves and results, which the code and the manual call "the record".

These modules open it, upgrade it, queue writes to it, back it up, merge it, and rebuild it after damage. A "copy" of
the program is one running process; several may use the record at once.
"""
