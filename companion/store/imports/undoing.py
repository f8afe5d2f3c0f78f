"""Taking back a finished import, with all that only it brought."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, exists, func, select, update

from companion.store.db.models import (
    Attendance,
    Device,
    Entry,
    Evening,
    Import,
    PastImport,
    Player,
    Season,
    Seat,
    Table,
    published,
)
from companion.store.db.session import db, lock_group, writing
from companion.store.errors import NotFound
from companion.store.groups import groups, players, summaries
from companion.store.ledger.history import listing
from companion.store.tokens import new_id

_UNSYNCED = {"synchronize_session": False}


def imports_of(group_id: str) -> Sequence[PastImport]:
    """Return the group's imports, the latest first."""
    query = select(PastImport).filter_by(group_id=group_id).order_by(PastImport.made_at.desc())
    return db.session.scalars(query).all()


def find(import_id: str, group_id: str | None = None) -> PastImport:
    """Return the import with this id, or refuse. With a `group_id`, it must be that group's."""
    past = db.session.get(PastImport, import_id) if import_id.isascii() else None
    if not past or group_id not in (None, past.group_id):
        raise NotFound("no_such_import")
    return past


def _games(past: PastImport) -> ColumnElement[bool]:
    """Return a SQL condition for the import's games that are still in its group."""
    return (Table.group_id == past.group_id) & (Table.import_id == past.id)


def games_by_import(group_id: str) -> dict[str | None, int]:
    """Return how many of each import's games are still in the group, by the import's id."""
    query = select(Table.import_id, func.count()).filter_by(group_id=group_id)
    return dict(db.session.execute(query.group_by(Table.import_id)).all())


def count_games(past: PastImport) -> int:
    return games_by_import(past.group_id).get(past.id, 0)


def changed_since(past: PastImport) -> list[str]:
    """Return the ids of the import's games that have had an entry since, in the order played."""
    later = exists().where(Entry.table_id == Table.id, ~Entry.request.startswith("import "))
    return list(
        db.session.scalars(select(Table.id).where(_games(past), later).order_by(Table.played_at))
    )


def takes_the_group(past: PastImport) -> bool:
    """Return whether the import created its group, and nothing else has been put in it since."""
    return past.founded_group and not any(
        db.session.scalar(
            select(model.id)
            .where(model.group_id == past.group_id, model.import_id.is_distinct_from(past.id))
            .where(published(model))
            .limit(1)
        )
        for model in (Table, Evening)
    )


def undo(import_id: str) -> None:
    """Hide all that the import brought, in one commit. `leases.clear_dead` then erases it.

    A player or an evening that another game needs stays.
    """
    with writing():
        lock_group(find(import_id).group_id)
        db.session.expire_all()
        past = find(import_id)
        group_id, founded = past.group_id, past.founded_group
        if takes_the_group(past):
            groups.close(group_id)
        else:
            _hide(past)
        db.session.delete(past)
        # If the other imports are undone too, the last of them takes the group.
        if founded and (others := imports_of(group_id)):
            others[-1].founded_group = True


def _hide(past: PastImport) -> None:
    """Hide the import's rows as those of a cancelled import are hidden."""
    # It gets a new id, since games that were moved to another group still have the old one.
    db.session.add(cancelled := Import(id=new_id(), group_id=past.group_id))
    db.session.flush()
    others = listing.in_group(past.group_id).where(Table.import_id.is_distinct_from(past.id))
    db.session.execute(update(Import).filter_by(group_id=past.group_id).values(touched_at=None))
    _pass_on_players(past)
    in_use = others.where(Table.evening_id == Evening.id).exists()
    for model, unneeded in ((Evening, [~in_use]), (Player, []), (Table, [])):
        own = update(model).filter_by(group_id=past.group_id, import_id=past.id).where(*unneeded)
        db.session.execute(own.values(import_id=cancelled.id), execution_options=_UNSYNCED)
    gone = select(Player.id).filter_by(group_id=past.group_id, import_id=cancelled.id)
    for naming in (Device, Entry):
        db.session.execute(
            update(naming).where(naming.player_id.in_(gone)).values(player_id=None),
            execution_options=_UNSYNCED,
        )
    links = update(Table).filter_by(group_id=past.group_id, import_id=cancelled.id)
    db.session.execute(links.values(code=None, watch_code=None), execution_options=_UNSYNCED)
    seasons = delete(Season).where(Season.id.in_(past.season_ids))
    db.session.execute(seasons.filter_by(group_id=past.group_id))
    for player_id, key in past.other_names:
        players.set_former_key(past.group_id, player_id, key, False)
    summaries.invalidate(past.group_id)


def _pass_on_players(past: PastImport) -> None:
    """Mark each of the import's players whom another game or evening needs as brought by that."""
    seats = select(Seat.player_id, Table.import_id).join_from(Seat, Table)
    listed = select(Attendance.player_id, Evening.import_id).join_from(Attendance, Evening)
    for query, model, player_id in (
        (seats, Table, Seat.player_id),
        (listed, Evening, Attendance.player_id),
    ):
        own = select(Player.id).filter_by(group_id=past.group_id, import_id=past.id)
        elsewhere = query.where(
            player_id.in_(own), model.import_id.is_distinct_from(past.id), published(model)
        )
        heirs = dict(db.session.execute(elsewhere.distinct()).all())
        db.session.execute(
            update(Player), [{"id": id, "import_id": heir} for id, heir in heirs.items()]
        )
