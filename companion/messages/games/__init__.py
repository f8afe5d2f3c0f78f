"""The sentences for each game’s refusals, and the names of the things that they mention."""
