"""Whole rounds of Eternity, hidden hands and all: the engine, records, bots and witnesses."""
