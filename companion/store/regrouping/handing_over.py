"""The steps shared by moving a game and merging groups. Each updates all its rows in bulk."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Delete, Update, case, delete, exists, func, select, update

from companion.store.db.models import Admission, Entry, Import, Player, Result, Seat, Table
from companion.store.db.session import db, lock_group
from companion.store.groups import summaries


def lock_both(one: str, other: str) -> None:
    """Lock two groups in a fixed order, so that moves in opposite directions cannot deadlock."""
    for group_id in sorted((one, other)):
        lock_group(group_id)
    db.session.expire_all()


def lock_tables(which: ColumnElement[bool]) -> None:
    db.session.execute(select(Table.id).where(which).with_for_update(key_share=True))


def stop_imports(group_id: str) -> None:
    """Cancel any import into the group, since what it knows of the group is about to be stale.

    That import then stores nothing, and reports a refusal.
    """
    db.session.execute(update(Import).filter_by(group_id=group_id).values(touched_at=None))


def hand_over(
    which: ColumnElement[bool],
    group_id: str,
    players: Mapping[Player, Player],
    phones: Mapping[str, str | None],
) -> None:
    """Move the matching tables to the group.

    `players` and `phones` map their old players and device ids to those in the new group.
    """
    for counterpart in players.values():
        counterpart.import_id = None  # Keep them even if a cancelled import added them.
    db.session.flush()
    for player, counterpart in players.items():
        for model in (Seat, Result, Entry):
            there = exists().where(Table.id == model.table_id, which)
            theirs = update(model).filter_by(player_id=player.id).where(there)
            _run(theirs.values(player_id=counterpart.id))
    left_behind = [id for id, there in phones.items() if not there]
    admissions = delete(Admission).where(Admission.table_id.in_(select(Table.id).where(which)))
    _run(admissions.where(Admission.device_id.in_(left_behind)))
    for owned in (Admission, Entry) if phones else ():
        ours = update(owned).where(owned.table_id.in_(select(Table.id).where(which)))
        device = case(dict(phones), value=owned.device_id, else_=owned.device_id)
        _run(ours.where(owned.device_id.in_(phones)).values(device_id=device))
    earliest = select(Table.group_id, Table.game, func.min(Table.played_at)).where(which)
    for source, game, since in db.session.execute(earliest.group_by(Table.group_id, Table.game)):
        summaries.invalidate(source, game, since)
        summaries.invalidate(group_id, game, since)
    _run(update(Table).where(which).values(group_id=group_id))
    db.session.expire_all()


def _run(statement: Update | Delete) -> None:
    db.session.execute(statement, execution_options={"synchronize_session": False})
