"""A table from start to end: starting it, changing it, describing it and playing a rematch."""
