"""Games of which only the result is known."""
