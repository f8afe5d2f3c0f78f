"""Writing a group to a file."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.history import bgstats, csv
from companion.history.archive import writing as archive
from companion.history.past import PastGame
from companion.history.stored import past_game
from companion.store import listing
from companion.store.database import read_as_of_now
from companion.store.models import Group, Status, Table


class Format(NamedTuple):
    write: Callable[[Group, bool], Iterator[bytes]]
    """From the group, and whether its reader writes 3,5 for 3.5."""

    suffix: str
    media_type: str


def _games(group: Group) -> Iterator[PastGame]:
    kept = listing.in_group(group.id).where(Table.status != Status.DELETED)
    return map(past_game, listing.each(kept.order_by(Table.played_at, Table.uuid)))


FORMATS = {
    "archive": Format(lambda group, _: archive.write(group), ".json", "application/json"),
    "csv": Format(lambda group, comma: csv.write(_games(group), comma), ".csv", "text/csv"),
    "bgstats": Format(
        lambda group, _: bgstats.write(_games(group)), ".bgsplay", "application/json"
    ),
}


def export(group: Group, format: str, decimal_comma: bool = False) -> Iterator[bytes]:
    read_as_of_now()
    return FORMATS[format].write(group, decimal_comma)
