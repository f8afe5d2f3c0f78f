"""Jeu de l’Éden, a race of tokens round a cross. docs/eden.md has the rulings."""
