"""Storing an imported file: hidden until it is complete, and cleaned up if it never is."""
