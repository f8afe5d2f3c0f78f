"""Whole games of Jeu de l’Éden: records, bots and simulation."""
