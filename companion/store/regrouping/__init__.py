"""Putting games in the right group: moving one, and merging two groups."""
