"""Each game’s refusals in words, with the names of the things that they speak of."""
