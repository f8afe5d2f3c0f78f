"""Telling a file's format by its content."""

from typing import BinaryIO

from companion.games.refusal import Refusal
from companion.games.shapes import from_json
from companion.history import bgstats, csv
from companion.history.archive import FORMAT
from companion.history.archive import reading as archive
from companion.history.arrivals import Contents
from companion.history.past import Remarks
from companion.store.errors import TooLarge

LARGEST_FILE = 50_000_000
DAY_FIRST = {"day-first": True, "month-first": False}


def too_large() -> Refusal:
    return TooLarge("file_too_large", megabytes=LARGEST_FILE // 1_000_000)


def read(file: BinaryIO, remarks: Remarks, day_first: bool | None = None) -> Contents:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise too_large()
    if not _looks_like_json(data):
        return Contents("csv", csv.read(data, remarks, day_first))
    root = from_json(csv.decode(data))
    if root.get("format") == FORMAT:
        return archive.read(root)
    if "plays" in root:
        return Contents("bgstats", bgstats.read(root, remarks))
    raise Refusal("unknown_file")


def _looks_like_json(data: bytes) -> bool:
    """In UTF-8 or UTF-16, with or without a byte order mark."""
    start = data[:1000].translate(None, b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")
    return start.startswith((b'{"', b"{}"))
