"""Excel's and LibreOffice's own files. They hold the same table as a CSV: see sheets/."""

from companion.exchange.workbooks.reading import STARTS, as_csv
from companion.exchange.workbooks.writing import MEDIA_TYPE, write

__all__ = ["MEDIA_TYPE", "STARTS", "as_csv", "write"]
