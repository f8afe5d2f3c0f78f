"""Reading and writing games as CSV. The format is in docs/spreadsheets.md."""

from companion.exchange.sheets.reading import read
from companion.exchange.sheets.writing import write

__all__ = ["read", "write"]
