"""What every game’s pad shares: reading and rendering it, Undo, the log and the finish."""
