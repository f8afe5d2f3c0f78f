"""Importing and exporting files.

archive/, sheets/ and bgstats/ each read and write one format, and formats.py picks among them.
All of them represent a game as the PastGame of past_game.py, which importing.py adds to a group.
"""
