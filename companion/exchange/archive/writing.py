"""Writing an archive, with a line for each player, evening or table.

The same group always gives the same bytes.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sqlalchemy.orm import selectinload

from companion.exchange.archive.models import FORMAT, VERSION
from companion.store.db.models import Entry, Evening, Group, Table
from companion.store.db.session import db
from companion.store.evenings import evening_state, evenings
from companion.store.groups import seasons
from companion.store.ledger.history import listing


def write(group: Group) -> Iterator[bytes]:
    about = {"id": group.id, "name": group.name, "founded_at": group.founded_at.isoformat()}
    yield _json({"format": FORMAT, "version": VERSION, "group": about})[:-1]
    players = sorted(group.players, key=lambda player: player.key)
    yield from _array(
        "players",
        (
            {"uuid": p.uuid, "name": p.name, "former_names": p.former_keys, "hidden": p.hidden}
            for p in players
        ),
    )
    uuids = {player.id: player.uuid for player in players}
    named = reversed(seasons.of(group.id))
    yield from _array(
        "seasons", ({"name": s.name, "since": str(s.since), "until": str(s.until)} for s in named)
    )
    held = db.session.scalars(evenings.in_group(group.id)).all()
    yield from _array("evenings", (_evening_json(evening, uuids) for evening in reversed(held)))
    uuids |= {evening.id: evening.uuid for evening in held}
    # In this order a rematch follows its game, which reading relies on.
    query = listing.in_group(group.id).order_by(Table.started_at, Table.uuid)
    query = query.options(
        selectinload(Table.entries),
        selectinload(Table.results),
        selectinload(Table.rematch),
    )
    yield from _array("tables", (_table_json(table, uuids) for table in listing.each(query)))
    yield b"}\n"


def _evening_json(evening: Evening, uuids: Mapping[str, str]) -> dict[str, Any]:
    listed = sorted((uuids[id], each) for id, each in evening_state.attendance(evening).items())
    fields = ("uuid", "name", "game", "options", "draw", "seed", "sittings", "drawn", "time_zone")
    return {field: getattr(evening, field) for field in fields} | {
        "started_at": evening.started_at.isoformat(),
        "minutes": evening.minutes,
        "present": [uuid for uuid, each in listed if each.present],
        "away": [uuid for uuid, each in listed if not each.present],
        "fixed": {uuid: each.fixed_table for uuid, each in listed if each.fixed_table},
        "adjustments": [
            {"player": uuid, **one._asdict()} for uuid, each in listed for one in each.adjustments
        ],
    }


def _table_json(table: Table, uuids: Mapping[str, str]) -> dict[str, Any]:
    return {
        "uuid": table.uuid,
        "game": table.game,
        "options": table.options,
        "result_only": table.result_only,
        "started_at": table.started_at.isoformat(),
        "finished_at": table.finished_at and table.finished_at.isoformat(),
        "time_zone": table.time_zone,
        "evening": table.evening_id
        and table.sitting
        and {
            "uuid": uuids[table.evening_id],
            "sitting": table.sitting,
            "table": table.table_number,
        },
        "seats": [uuids[seat.player_id] for seat in table.seats],
        "order": table.order,
        "guests": table.guests,
        "rematch": table.rematch and table.rematch.uuid,
        "imported_as": table.imported_as,
        "date": table.played_on.isoformat(),
        "status": table.status,
        "totals": [result.total for result in table.results],
        "winners": [result.seat for result in table.results if result.won],
        "entries": [_entry_json(entry, uuids) for entry in table.entries],
    }


def _entry_json(entry: Entry, uuids: Mapping[str, str]) -> dict[str, Any]:
    return {
        "kind": entry.kind,
        "at": entry.made_at.isoformat(),
        "player": entry.player_id and uuids[entry.player_id],
        "by_host": entry.by_host,
        "undoes": entry.undoes,
        "changes": entry.changes,
    }


def _array(name: str, items: Iterable[object]) -> Iterator[bytes]:
    """Yield a comma and then the JSON member `name`, as an array with one item on each line."""
    yield f',\n"{name}":['.encode()
    for number, item in enumerate(items):
        yield (b",\n" if number else b"\n") + _json(item)
    yield b"]"


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
