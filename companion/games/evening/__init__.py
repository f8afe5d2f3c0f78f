"""An evening with several tables, of any game: who sits where, and who is ahead."""
