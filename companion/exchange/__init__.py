"""Files in and out.

archive/, sheets/ and bgstats/ each read and write one format, and formats.py picks among them.
All of them speak in the PastGame of past_game.py, which importing.py brings into a group.
"""
