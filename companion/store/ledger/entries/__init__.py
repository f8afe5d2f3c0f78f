"""Recording entries at a table, reading them back, and undoing them."""
