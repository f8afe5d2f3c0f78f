"""Eons: the books of a game whose cards the table reads off and types in."""
