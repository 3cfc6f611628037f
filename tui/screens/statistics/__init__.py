"""The statistics screen: a summary, the table of games and the history."""
