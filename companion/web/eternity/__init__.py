"""Private. Eternity’s pages, forms and words."""
