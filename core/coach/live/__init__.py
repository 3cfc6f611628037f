"""The coach at the table. A `Coach` answers the player through a `FrontEnd`, one question at a time."""
