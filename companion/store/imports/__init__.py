"""Storing what a file holds: hidden until it is whole, and cleared away if it never is."""
