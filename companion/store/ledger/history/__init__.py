"""Queries over many tables of a group: lists of games, and their results."""
