"""Starting an evening, changing its length, calling it off, and listing a group's evenings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, delete, exists, select, update

from companion.games.evening.draw import PLAYERS, SITTINGS, USUAL_TABLE, Draw
from companion.games.refusal import Refusal
from companion.store.dates import now
from companion.store.db import notifications
from companion.store.db.models import Attendance, Device, Evening, Status, Table, published
from companion.store.db.session import db, lock_group, writing
from companion.store.evenings.changing import change
from companion.store.evenings.evening_state import Attending, EveningState
from companion.store.groups import devices, groups, players
from companion.store.groups.access import credentials, invitations, roles
from companion.store.ledger.entries import evening_updates
from companion.store.ledger.state.derived import Setup
from companion.store.ledger.tables.starting import free_codes
from companion.store.names import check_seating, clean_name
from companion.store.tokens import digest, new_id, new_token

_LONGEST_CLOCK = 600


@dataclass(frozen=True)
class Plan:
    """The settings that a host chooses for a new evening."""

    name: str
    setup: Setup
    sittings: int
    draw: Draw
    seed: str | None = None
    minutes: int | None = None
    wall_invites: bool = False

    def check(self) -> None:
        clean_name(self.name)
        self.setup.check(list(map(str, range(USUAL_TABLE))))
        check_sittings(self.sittings)
        _check_minutes(self.minutes)

    def as_evening(self) -> Evening:
        evening = Evening(id=new_id(), name=clean_name(self.name), game=self.setup.game)
        evening.options, evening.time_zone = self.setup.options, self.setup.time_zone
        evening.sittings, evening.draw = self.sittings, self.draw
        evening.seed = self.seed or new_token()
        evening.minutes, evening.wall_invites = self.minutes, self.wall_invites
        return evening


def check_sittings(sittings: int, fewest: int = SITTINGS[0]) -> None:
    if not fewest <= sittings <= SITTINGS[-1]:
        raise Refusal("sittings_range", fewest=fewest, most=SITTINGS[-1])


def _check_minutes(minutes: int | None) -> None:
    if minutes is not None and not 0 < minutes <= _LONGEST_CLOCK:
        raise Refusal("minutes_range", most=_LONGEST_CLOCK)


def player_count_refusal() -> Refusal:
    """Return the refusal for an evening with too few or too many players."""
    return Refusal("evening_count", fewest=PLAYERS[0], most=PLAYERS[-1])


def start(
    plan: Plan, names: Sequence[str], token: str, host: Device | None, request: str | None
) -> Evening:
    """Start an evening with these players, once for each request.

    More players can add themselves before the first draw. Without a host, the token founds a new
    group.
    """
    plan.check()
    if len(names) > PLAYERS[-1]:
        raise player_count_refusal()
    check_seating(names)
    with writing():
        lock_group(host.group_id if host else digest(token))
        own = Evening.group_id.in_([device.group_id for device in roles.devices_of(token)])
        before = select(Evening).filter_by(request=request).where(own)
        if request and (evening := db.session.scalar(before)):
            return evening
        group_id, evening = (host or devices.host_new_group(token)).group_id, plan.as_evening()
        evening.group_id, evening.request = group_id, request
        evening.code, evening.watch_code = free_codes(2)
        db.session.add(evening)
        db.session.flush()
        here = players.find_or_add(group_id, names)
        db.session.add_all(Attendance(evening_id=evening.id, player_id=each.id) for each in here)
    return evening


def set_sittings(evening: Evening, sittings: int) -> None:
    def do(state: EveningState) -> None:
        check_sittings(sittings, max(state.drawn, SITTINGS[0]))
        evening.sittings = sittings

    change(evening, None, do)


def set_clock(evening: Evening, minutes: int | None) -> None:
    """Give each sitting this many minutes, and start the clock from now. None removes the clock."""

    def do(_state: EveningState) -> None:
        _check_minutes(minutes)
        evening.minutes, evening.drawn_at = minutes, now()

    change(evening, None, do)


def set_wall_invites(evening: Evening, invites: bool) -> None:
    """Show the QR code on the wall display, or stop showing it."""
    change(evening, None, lambda _: setattr(evening, "wall_invites", invites))


def as_row(evening_id: str, player_id: str, listed: Attending) -> Attendance:
    """Return a new row for an evening's list."""
    row = Attendance(evening_id=evening_id, player_id=player_id, present=listed.present)
    row.fixed_table, row.adjustments = listed.fixed_table, [*listed.adjustments]
    return row


def catch_up(evening_id: str, drawn: int, sittings: int, listed: Mapping[str, Attending]) -> None:
    """Update an evening with the progress and players of another copy, from an import or a merge.

    The caller brings over the copy's tables. A player who is already listed takes adjustments and
    a fixed table only from a copy that is further along. An older copy's may have been withdrawn.
    """
    evening = db.session.get_one(Evening, evening_id)
    is_ahead = drawn > evening.drawn
    evening.drawn = max(evening.drawn, drawn)
    evening.sittings = max(evening.sittings, sittings)
    for player_id, theirs in listed.items():
        if not (ours := db.session.get(Attendance, (evening_id, player_id))):
            db.session.add(as_row(evening_id, player_id, theirs))
        elif is_ahead:
            ours.gain_adjustments(theirs.adjustments)
            ours.fixed_table = theirs.fixed_table or ours.fixed_table
    evening_updates.notify(evening_id)


def call_off(evening: Evening) -> None:
    """Delete the evening and its unplayed tables for good. Refuse if play has begun at any."""

    def do(state: EveningState) -> None:
        if any(table.has_begun for table in state.tables):
            raise Refusal("evening_has_games")
        set_aside = update(Table).where(Table.id.in_(table.id for table in state.set_aside))
        db.session.execute(set_aside.values(evening_id=None))
        erase_unplayed_tables(Table.evening_id == evening.id)
        notifications.end_streams(credentials.link_credential(evening.id, evening.watch_token))
        notifications.announce(evening.id, evening.version + 1)
        db.session.execute(delete(Evening).filter_by(id=evening.id))

    change(evening, None, do)


def erase_unplayed_tables(unplayed: ColumnElement[bool]) -> None:
    """Erase the matching tables of an evening.

    One that a host deleted can still be brought back, so it is only detached from the evening.
    """
    groups.delete_tables(unplayed & (Table.status != Status.DELETED))
    left = update(Table).where(unplayed).values(evening_id=None, sitting=None, table_number=None)
    db.session.execute(left)


def in_group(group_id: str) -> Select[Evening]:
    """Return a query for the group's evenings, latest first."""
    own = select(Evening).filter_by(group_id=group_id).where(published(Evening))
    return own.order_by(Evening.started_at.desc(), Evening.uuid.desc())


def latest(group_id: str, count: int, skip: int = 0) -> list[Evening]:
    return list(db.session.scalars(in_group(group_id).limit(count).offset(skip)))


def under_way(group_id: str) -> list[Evening]:
    """Return the group's unfinished evenings that were active within the last day.

    Older ones appear only in History.
    """
    playing = exists().where(
        Table.evening_id == Evening.id, Table.status == Status.OPEN, Table.sitting > 0
    )
    lately = in_group(group_id).where(Evening.active_at > now() - invitations.INVITATION_LASTS)
    return list(db.session.scalars(lately.where((Evening.drawn < Evening.sittings) | playing)))
