"""Tables and their entries: starting, writing, undoing and listing them."""
