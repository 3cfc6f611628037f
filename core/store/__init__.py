"""Everything that is kept between runs. docs/storage.md describes the files, docs/statistics.md the counting.

This file imports nothing, so that a command that needs only `settings` does not load SQLite.
"""
