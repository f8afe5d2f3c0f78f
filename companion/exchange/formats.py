"""The file formats: detecting a file’s format from its content, and exporting a group in each."""

import json
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from companion.exchange import archive, bgg, bgstats, json_file, sheets, workbooks
from companion.exchange.contents import Choices, Contents, Remarks
from companion.exchange.limits import LARGEST_FILE
from companion.exchange.past_game import PastGame, as_past_game
from companion.exchange.text import as_utf8
from companion.games.refusal import Refusal
from companion.store.dates import read_day
from companion.store.db.models import Group, Status, Table
from companion.store.db.session import begin_snapshot
from companion.store.errors import TooLarge
from companion.store.ledger.history import listing

DAY_FIRST = {"day-first": True, "month-first": False}
NO_CHOICES = Choices()
# This also matches JSON after a comment or a code fence, whose keys could pass for headings.
_JSON = re.compile(rb'((//|/\*|```)[^{]*)?\{["}]')


def too_large() -> Refusal:
    return TooLarge("file_too_large", megabytes=LARGEST_FILE // 1_000_000)


def parse_choices(
    dates: str | None, date: str | None, encoding: str | None, sheet: str | None
) -> Choices:
    """Parse import choices as a command or a form gives them. A blank value means no choice."""
    day = read_day(date) if date else None
    return Choices(DAY_FIRST.get(dates or ""), day, encoding or None, sheet or None)


def read(file: BinaryIO, remarks: Remarks, choices: Choices = NO_CHOICES) -> Contents:
    """Detect a file's format from its content, and return its contents."""
    data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise too_large()
    # Drop spaces, byte-order marks and the padding of wide encodings before looking at the start.
    start = data[:4000].translate(None, b" \t\r\n\0\xef\xbb\xbf\xfe\xff")
    if data.startswith(workbooks.SIGNATURES):
        table = workbooks.as_csv(data, choices.sheet)
        return Contents("workbook", sheets.read(table, remarks, choices))
    if start.startswith((b"<?xml", b"<plays", b"<!DOCTYPE")):
        return Contents("bgg", bgg.read(data, remarks, choices.day))
    if not _JSON.match(start):
        return Contents("csv", sheets.read(as_utf8(data, choices.encoding), remarks, choices))
    root = json_file.read(as_utf8(data, choices.encoding or json.detect_encoding(data)))
    if root.get("format") == archive.FORMAT:
        return archive.read(root)
    if "plays" in root:
        return Contents("bgstats", bgstats.read(root, remarks))
    raise Refusal("unknown_file")


class Format(NamedTuple):
    write: Callable[[Group, bool], Iterator[bytes]]
    """Yield a group's file in chunks. The flag asks for a decimal comma, as in 3,5 for 3.5."""

    suffix: str
    media_type: str


def _games(group: Group) -> Iterator[PastGame]:
    """Return the group's games in the order played, leaving out deleted ones."""
    kept = listing.in_group(group.id).where(Table.status != Status.DELETED)
    return map(as_past_game, listing.each(kept.order_by(Table.played_at, Table.uuid)))


FORMATS = {
    "archive": Format(lambda group, _: archive.write(group), ".json", "application/json"),
    "csv": Format(lambda group, comma: sheets.write(_games(group), comma), ".csv", "text/csv"),
    "xlsx": Format(lambda group, _: workbooks.write(_games(group)), ".xlsx", workbooks.MEDIA_TYPE),
    "bgstats": Format(
        lambda group, _: bgstats.write(_games(group)), ".bgsplay", "application/json"
    ),
}


def export(group: Group, format: str, decimal_comma: bool = False) -> Iterator[bytes]:
    begin_snapshot()
    return FORMATS[format].write(group, decimal_comma)
