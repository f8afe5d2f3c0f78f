"""Tables and their entries: starting, writing, undoing, listing and importing them."""
