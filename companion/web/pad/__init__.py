"""What every game’s pad shares: reading, rendering and caching it, undo, the log, the finish."""
