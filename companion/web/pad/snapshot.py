"""All that a table's pages show, read into one frozen value before any of it is rendered."""

from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from functools import cached_property
from typing import Any

from companion.exchange.past_game import PastGame, as_past_game
from companion.games import RULES
from companion.games.game import Value
from companion.games.refusal import Refusal
from companion.messages.catalogues import language
from companion.store.db.models import Status
from companion.store.groups.access.visits import Visit
from companion.store.ledger.entries import log
from companion.store.ledger.state.table_state import TableState, read_state
from companion.web.http.visits import Address, address_of
from companion.web.pad.forms import lineup_of
from companion.web.pad.highlights import highlights
from companion.web.pad.screen import Screen, caption, screen_of

LOG_PAGE = 50
_LOG_ON_THE_PAD = 12


@dataclass(frozen=True, kw_only=True)
class TableHeader:
    """The facts about a table that no score or move changes, as one kind of visitor sees them."""

    language: str
    address: Address
    may_write: bool
    group_id: str
    game: str
    rules: str
    mode: str
    options: dict[str, Value]
    status: str
    ignored: bool
    names: tuple[str, ...]
    colours: list[int]
    order: list[int]
    guests: list[int]
    lineup: str
    played_on: date
    time_zone: str | None
    place: str
    note: str
    rematch: Address | None
    join_token: str | None
    watch_code: str | None
    """This and `join_token` are None unless the visitor may invite and the table has links."""

    table_number: int | None = None
    evening_id: str | None = None
    """The table's evening, if any. It is None for a watcher, whose link must not lead there."""

    @property
    def watching(self) -> bool:
        return self.address.token is not None

    @property
    def editable(self) -> bool:
        return self.may_write and self.status != Status.ABANDONED

    @property
    def result_only(self) -> bool:
        return self.rules != self.game

    @property
    def screen(self) -> Screen:
        return screen_of(self.rules)

    @property
    def caption(self) -> str:
        return caption(self.game, self.mode, self.options)

    def url(self, endpoint: str, **values: Any) -> str:
        return self.address.url(endpoint, **values)


@dataclass(frozen=True, kw_only=True)
class Snapshot(TableHeader):
    """All that a table's pages show. Equal snapshots render equal pages.

    Nothing here tells one phone from another. rendering.py adds the parts that do.
    """

    version: int
    state: TableState
    entries: tuple[log.LogEntry, ...] = ()
    """The entries to show in the log, the latest first."""

    began: datetime
    """When the game began, in the table's own time zone."""

    minutes: int | None
    past_game: PastGame | None = None
    """The finished game in the form used for export, such as to BG Stats."""

    highlights: tuple[str, ...] = ()
    """What there is to say about a finished game, the best first."""

    extras: object = None
    """What the game's Screen.read_extras returned."""

    @cached_property
    def header(self) -> TableHeader:
        """The TableHeader fields alone, which stay equal from one score to the next."""
        return TableHeader(
            **{field.name: getattr(self, field.name) for field in fields(TableHeader)}
        )

    @property
    def may_end(self) -> bool:
        """Whether this visitor may end the game now, counting what has been scored."""
        if not (self.editable and self.status == Status.OPEN):
            return False
        try:
            RULES[self.rules].cut_short(self.state.game_state)
        except Refusal:
            return False
        return True


def read_table(visit: Visit) -> Snapshot:
    """Read what a table's pages show into one frozen value, leaving out its log entries.

    That is enough for any page but the score pad and the log.
    """
    table = visit.table
    return Snapshot(
        language=language(),
        address=address_of(visit, table),
        may_write=visit.may_write,
        group_id=table.group_id,
        game=table.game,
        rules=table.rules,
        mode=table.mode,
        options=table.options,
        status=table.status,
        ignored=table.ignored,
        version=table.version,
        names=tuple(table.names),
        colours=table.colours,
        order=table.order,
        guests=table.guests,
        lineup=lineup_of(table),
        played_on=table.played_on,
        time_zone=table.time_zone,
        place=table.place,
        note=table.note,
        state=read_state(table),
        began=table.local(table.played_at),
        minutes=table.minutes,
        rematch=address_of(visit, table.rematch) if table.rematch else None,
        table_number=table.table_number,
        evening_id=table.evening_id if visit.device else None,
        watch_code=table.watch_code if visit.may_write else None,
        join_token=table.join_token if visit.may_write and table.code else None,
    )


def read_log(visit: Visit, before: int | None) -> Snapshot:
    """Read what the log page shows: the table, and a page of its entries before number `before`."""
    return replace(read_table(visit), entries=tuple(log.latest(visit.table, LOG_PAGE, before)))


def read_pad(visit: Visit) -> Snapshot:
    """Read all that a table's score page shows into one frozen value, with its latest entries."""
    table, snapshot = visit.table, read_table(visit)
    playing = snapshot.editable and not snapshot.state.standings.finished
    state, finished = snapshot.state.game_state, table.status == Status.FINISHED
    return replace(
        snapshot,
        entries=tuple(log.latest(table, 1 if table.status == Status.OPEN else _LOG_ON_THE_PAD)),
        past_game=as_past_game(table, state) if finished else None,
        highlights=highlights(table, state) if finished else (),
        extras=snapshot.screen.read_extras(table) if playing else None,
    )
