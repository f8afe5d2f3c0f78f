"""A run is a game and its rematches. The database walks it, since it can be hundreds long."""

from sqlalchemy import Select, select
from sqlalchemy.orm import aliased

from companion.store.db.models import Table
from companion.store.db.session import db


def onward(table: Table) -> Select[str]:
    """Its id, and those of the games that follow it."""
    run = select(Table.id, Table.rematch_id).filter_by(id=table.id).cte(recursive=True)
    after = aliased(Table)
    run = run.union(select(after.id, after.rematch_id).join(run, run.c.rematch_id == after.id))
    return select(run.c.id)


def latest(table: Table) -> Table:
    if not table.rematch_id:
        return table
    last = select(Table).where(Table.id.in_(onward(table)), Table.rematch_id.is_(None))
    return db.session.scalars(last).one()


def leads_to(table: Table, table_id: str) -> Table | None:
    if table.id == table_id:
        return table
    return db.session.scalar(
        select(Table).filter_by(id=table_id).where(Table.id.in_(onward(table)))
    )


def whole(table: Table) -> list[str]:
    """The ids of the games before it too, and of those that were deleted on the way."""
    run = select(Table.id, Table.run_id).filter_by(id=latest(table).id).cte(recursive=True)
    before = aliased(Table)
    run = run.union(select(before.id, before.run_id).join(run, run.c.id == before.rematch_id))
    linked = dict(db.session.execute(select(run.c.id, run.c.run_id)).all())
    firsts = {run_id or id for id, run_id in linked.items()}
    others = select(Table.id).filter_by(group_id=table.group_id)
    return list(
        {
            *linked,
            *db.session.scalars(others.where(Table.run_id.in_(firsts) | Table.id.in_(firsts))),
        }
    )
