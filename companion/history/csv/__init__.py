"""Histories as spreadsheets save them. The format is in docs/spreadsheets.md."""

from companion.history.csv.encodings import decode
from companion.history.csv.reading import read
from companion.history.csv.writing import write

__all__ = ["decode", "read", "write"]
