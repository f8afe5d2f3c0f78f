"""Groups: their players, devices, tables and recovery."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import selectinload

from companion.games.refusal import Refusal
from companion.store.access import device_in
from companion.store.database import db, lock_name, writing
from companion.store.errors import NotFound
from companion.store.models import Device, Group, Player, Seat, Status, Table
from companion.store.names import clean_name, name_key
from companion.store.tokens import digest, new_token


def found(token: str) -> Device:
    with writing():
        group = Group()
        db.session.add(group)
        db.session.flush()
        return make_host(group, token)


def let_in(group_id: str, token: str) -> Device:
    with writing():
        lock_name(group_id)
        device = device_in(group_id, token) or Device(group_id=group_id, token_digest=digest(token))
        db.session.add(device)
        db.session.flush()
    return device


def make_host(group: Group, token: str) -> Device:
    with writing():
        device = let_in(group.id, token)
        device.host = True
    return device


def new_recovery_token(group: Group) -> str:
    """Replaces the one before. Only its digest is kept, so it can be shown just this once."""
    token = new_token()
    with writing():
        group.recovery_digest = digest(token)
    return token


def rename(group: Group, typed: str) -> None:
    with writing():
        group.name = clean_name(typed) if typed.strip() else None


def player_called(group_id: str, name: str) -> Player:
    with writing():
        key = name_key(name)
        known = db.session.scalar(select(Player).filter_by(group_id=group_id, key=key))
        player = known or Player(group_id=group_id, name=name, key=key)
        db.session.add(player)
        db.session.flush()
    return player


def regulars(group_id: str) -> list[Player]:
    """The group's players, those who played last coming first."""
    query = (
        select(Player)
        .join(Seat)
        .join(Table)
        .where(Player.group_id == group_id)
        .group_by(Player.id)
        .order_by(func.max(Table.started_at).desc(), Player.key)
    )
    return list(db.session.scalars(query))


def open_tables(group_id: str) -> list[Table]:
    return list(db.session.scalars(_tables(group_id).where(Table.status == Status.OPEN)))


def past_tables(group_id: str, count: int, skip: int = 0) -> list[Table]:
    query = _tables(group_id).where(Table.status != Status.OPEN)
    return list(db.session.scalars(query.limit(count).offset(skip)))


def latest_table(group_id: str) -> Table | None:
    return db.session.scalar(_tables(group_id).limit(1))


def every_group() -> list[tuple[Group, int]]:
    """Each group with its number of tables. For the command line, which may see them all."""
    query = select(Group, func.count(Table.id)).outerjoin(Table).group_by(Group.id)
    return [(group, count) for group, count in db.session.execute(query.order_by(Group.founded_at))]


def find(id_or_name: str) -> Group:
    if group := db.session.get(Group, id_or_name):
        return group
    key = name_key(id_or_name)
    named = [group for group, _ in every_group() if group.name and name_key(group.name) == key]
    if len(named) > 1:
        raise Refusal("ambiguous_group", name=id_or_name, ids=", ".join(g.id for g in named))
    if not named:
        raise NotFound("no_such_group")
    return named[0]


def _tables(group_id: str) -> Select[Table]:
    return (
        select(Table)
        .filter_by(group_id=group_id)
        .order_by(Table.started_at.desc())
        .options(selectinload(Table.results))
    )
