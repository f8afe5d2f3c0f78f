"""Rematch chains: a game and the rematches that follow it.

A chain can be hundreds of games long, so it is walked by recursive queries in the database.
"""

from sqlalchemy import Select, select
from sqlalchemy.orm import aliased

from companion.store.db.models import Table
from companion.store.db.session import db


def onward_ids(table: Table) -> Select[str]:
    """Return a query for the ids of this table and of the rematches that follow it."""
    chain = select(Table.id, Table.rematch_id).filter_by(id=table.id).cte(recursive=True)
    after = aliased(Table)
    chain = chain.union(
        select(after.id, after.rematch_id).join(chain, chain.c.rematch_id == after.id)
    )
    return select(chain.c.id)


def latest(table: Table) -> Table:
    """Return the last table in this table's rematch chain."""
    if not table.rematch_id:
        return table
    last = select(Table).where(Table.id.in_(onward_ids(table)), Table.rematch_id.is_(None))
    return db.session.scalars(last).one()


def find_onward(table: Table, table_id: str) -> Table | None:
    """Return the table with this id if it is `table` or one of its later rematches, else None."""
    if table.id == table_id:
        return table
    return db.session.scalar(
        select(Table).filter_by(id=table_id).where(Table.id.in_(onward_ids(table)))
    )


def whole(table: Table) -> list[str]:
    """Return the ids of all tables in this table's chain, including earlier and deleted ones."""
    chain = select(Table.id, Table.run_id).filter_by(id=latest(table).id).cte(recursive=True)
    before = aliased(Table)
    chain = chain.union(
        select(before.id, before.run_id).join(chain, chain.c.id == before.rematch_id)
    )
    linked = dict(db.session.execute(select(chain.c.id, chain.c.run_id)).all())
    firsts = {run_id or id for id, run_id in linked.items()}
    others = select(Table.id).filter_by(group_id=table.group_id)
    return list(
        {
            *linked,
            *db.session.scalars(others.where(Table.run_id.in_(firsts) | Table.id.in_(firsts))),
        }
    )
