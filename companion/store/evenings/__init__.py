"""Evenings with several tables: who is there, the draws, and how it stands."""
