"""Eternity’s pad, its forms and words, and the Referee page."""
