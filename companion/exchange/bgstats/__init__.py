"""Plays to and from the BG Stats app. The formats are in docs/bgstats.md."""

from companion.exchange.bgstats.link import send_link
from companion.exchange.bgstats.reading import read
from companion.exchange.bgstats.writing import write

__all__ = ["read", "send_link", "write"]
