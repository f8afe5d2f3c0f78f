"""Jeu de l’Éden’s pages."""
