"""Plays to and from the BG Stats app. The formats are in docs/bgstats.md."""

from companion.history.bgstats.link import send_link
from companion.history.bgstats.reading import read
from companion.history.bgstats.writing import write

__all__ = ["read", "send_link", "write"]
