"""The pad of Eons: its forms, words and book of known cards."""
