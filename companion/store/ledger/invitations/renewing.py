"""Shutting somebody out: renewing the links and codes of tables, and revoking a phone."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, bindparam, func, select, update

from companion.games.game import Change
from companion.games.refusal import Refusal
from companion.store.cells import LINKS
from companion.store.dates import now
from companion.store.db import notifications
from companion.store.db.models import Device, Entry, Evening, Kind, Table, published
from companion.store.db.session import db, lock_group, writing
from companion.store.groups import api_tokens, devices, recovery, rematch_chains
from companion.store.groups.access.credentials import link_credential
from companion.store.groups.access.invitations import INVITATION_LASTS
from companion.store.ledger.entries import evening_updates, recording
from companion.store.ledger.state.table_state import TableState
from companion.store.ledger.tables.starting import free_codes
from companion.store.tokens import new_id, new_token

_BATCH_SIZE = 200

_MOST_NOTIFIED = 200
"""How many tables are notified of new links.

Each costs an entry, and 200 covers a full hall. Any others show their new links when next loaded.
"""


def renew_table(host: Device, table: Table) -> None:
    """Replace the links and codes of the table and of every other game in its rematch chain.

    An old link would lead on to each rematch. Renewing counts as an entry, so it also reopens a
    table whose invitation has expired.
    """
    with writing():
        lock_group(host.group_id)
        chain = Table.id.in_(rematch_chains.whole(table))
        _renew(chain, watch_links=True)
        _record_renewal(host, table)


def renew_group(host: Device) -> None:
    """Replace the links and codes of all the group's tables and evenings, and its leaderboard."""
    with writing():
        lock_group(host.group_id)
        _renew(_with_links(host.group_id), watch_links=True)
        _renew_evenings(host.group_id, watch_links=True)
        host.group.board_token = host.group.board_token and new_token()
    _notify_active_tables(host)


def revoke(host: Device, device_id: str, token_ids: Collection[str] = ()) -> bool:
    """Remove a device, and replace or cancel every link that could let it back in.

    Return whether that included a recovery link. Watch links stay, so that displays keep working,
    except that of a wall which shows the invitation. The API tokens with these ids go too.
    """
    if device_id == host.id:
        raise Refusal("own_device")
    with writing():
        lock_group(host.group_id)
        device = devices.find(host.group_id, device_id)
        knew_link = device.host and host.group.recovery_digest is not None
        host.group.revoked = [*host.group.revoked, device.token_digest]
        tokens = [one for one in api_tokens.may_be_made_by(device) if one.id in token_ids]
        for each in (device, *tokens):
            devices.remove(each)
        _renew(_with_links(host.group_id), watch_links=False)
        _renew_evenings(host.group_id, watch_links=False)
        if knew_link:
            recovery.cancel_link(host.group)
    _notify_active_tables(host)
    return knew_link


def has_inviting_wall(group_id: str) -> bool:
    """Return whether the wall display of one of the group's current evenings shows its QR code."""
    walls = select(Evening.id).filter_by(group_id=group_id, wall_invites=True)
    current = walls.where(Evening.code.is_not(None), Evening.active_at > now() - INVITATION_LASTS)
    return db.session.scalar(current) is not None


def _with_links(group_id: str) -> ColumnElement[bool]:
    """Return a SQL condition for the group's tables that have links.

    It includes expired ones, since any entry would make their links work again.
    """
    return (Table.group_id == group_id) & Table.code.is_not(None)


def _notify_active_tables(host: Device) -> None:
    """Notify the group's recently active tables that their links have changed.

    Each has its own commit, so that other tables can write in between.
    """
    latest = (Entry.table_id == Table.id) & (Entry.sequence == Table.version)
    active_at = func.coalesce(Entry.made_at, Table.started_at)
    tables = select(Table).outerjoin(Entry, latest).where(_with_links(host.group_id))
    tables = tables.where(
        published(Table), Table.rematch_id.is_(None), active_at >= now() - INVITATION_LASTS
    )
    for table in db.session.scalars(tables.order_by(active_at.desc()).limit(_MOST_NOTIFIED)).all():
        _record_renewal(host, table)


def _record_renewal(host: Device, table: Table) -> None:
    """Record an entry that says the links were renewed, so that open pages fetch the new ones."""

    def plan(state: TableState) -> list[Change]:
        return [Change(LINKS, state.shown.get(LINKS), state.shown.get(LINKS, 0) + 1)]

    if table.version < recording.MOST_ENTRIES:  # A full table must not stop the host from renewing.
        recording.write(table, host, new_id(), Kind.TABLE, plan)


def _renew(which: ColumnElement[bool], watch_links: bool) -> None:
    """Give the matching tables new join links and codes, and new watch links if asked.

    Replacing a watch link also ends the streams that it opened.
    """
    db.session.flush()
    links = db.session.execute(select(Table.id, Table.watch_token).where(which)).all()
    for start in range(0, len(links), _BATCH_SIZE):
        some = links[start : start + _BATCH_SIZE]
        codes = free_codes(2 * len(some))
        rows = [
            {"table": id, "join_token": new_token(), "code": codes.pop(), "watch_code": codes.pop()}
            | ({"watch_token": new_token()} if watch_links else {})
            for id, _ in some
        ]
        # Bypass the ORM, which would hold the lock twice as long.
        db.session.connection().execute(update(Table).filter_by(id=bindparam("table")), rows)
    db.session.expire_all()
    if watch_links:
        notifications.end_streams(*(link_credential(*link) for link in links))


def _renew_evenings(group_id: str, watch_links: bool) -> None:
    inviting = select(Evening).filter_by(group_id=group_id).where(Evening.code.is_not(None))
    evenings = db.session.scalars(inviting).all()
    codes = free_codes(2 * len(evenings))
    for evening in evenings:
        evening.join_token, evening.code, evening.watch_code = new_token(), codes.pop(), codes.pop()
        if watch_links or evening.wall_invites:
            notifications.end_streams(link_credential(evening.id, evening.watch_token))
            evening.watch_token = new_token()
        if now() - evening.active_at < INVITATION_LASTS:
            evening_updates.notify(evening.id)
