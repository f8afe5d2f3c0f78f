"""The archive: all of a group's data except its secrets. docs/files.md describes the format."""

from companion.exchange.archive.models import FORMAT, VERSION
from companion.exchange.archive.reading import read
from companion.exchange.archive.writing import write

__all__ = ["FORMAT", "VERSION", "read", "write"]
