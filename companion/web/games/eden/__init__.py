"""The pad of Jeu de l’Éden: its drawn board, forms and words."""
