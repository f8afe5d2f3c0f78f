"""Excel and LibreOffice workbooks. They hold the same table as a CSV: see sheets/."""

from companion.exchange.workbooks.reading import SIGNATURES, as_csv
from companion.exchange.workbooks.writing import MEDIA_TYPE, write

__all__ = ["MEDIA_TYPE", "SIGNATURES", "as_csv", "write"]
