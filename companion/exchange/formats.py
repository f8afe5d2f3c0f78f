"""The three formats: telling a file’s by its content, and writing a group in each."""

from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from companion.exchange import archive, bgstats, json_file, sheets
from companion.exchange.contents import Contents, Remarks
from companion.exchange.limits import LARGEST_FILE
from companion.exchange.past_game import PastGame, as_past_game
from companion.games.refusal import Refusal
from companion.store.db.models import Group, Status, Table
from companion.store.db.session import begin_snapshot
from companion.store.errors import TooLarge
from companion.store.ledger import listing

DAY_FIRST = {"day-first": True, "month-first": False}


def too_large() -> Refusal:
    return TooLarge("file_too_large", megabytes=LARGEST_FILE // 1_000_000)


def read(file: BinaryIO, remarks: Remarks, day_first: bool | None = None) -> Contents:
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise too_large()
    data = sheets.as_utf8(data)
    if not _looks_like_json(data):
        return Contents("csv", sheets.read(data, remarks, day_first))
    root = json_file.read(data)
    if root.get("format") == archive.FORMAT:
        return archive.read(root)
    if "plays" in root:
        return Contents("bgstats", bgstats.read(root, remarks))
    raise Refusal("unknown_file")


def _looks_like_json(data: bytes) -> bool:
    start = data[:1000].translate(None, b" \t\r\n")
    return start.startswith((b'{"', b"{}"))


class Format(NamedTuple):
    write: Callable[[Group, bool], Iterator[bytes]]
    """From the group, and whether its reader writes 3,5 for 3.5."""

    suffix: str
    media_type: str


def _games(group: Group) -> Iterator[PastGame]:
    kept = listing.in_group(group.id).where(Table.status != Status.DELETED)
    return map(as_past_game, listing.each(kept.order_by(Table.played_at, Table.uuid)))


FORMATS = {
    "archive": Format(lambda group, _: archive.write(group), ".json", "application/json"),
    "csv": Format(lambda group, comma: sheets.write(_games(group), comma), ".csv", "text/csv"),
    "bgstats": Format(
        lambda group, _: bgstats.write(_games(group)), ".bgsplay", "application/json"
    ),
}


def export(group: Group, format: str, decimal_comma: bool = False) -> Iterator[bytes]:
    begin_snapshot()
    return FORMATS[format].write(group, decimal_comma)
