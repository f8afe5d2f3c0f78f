"""Tables that change: playing order, guests, early ends, hidden players and a display's code."""

import sqlalchemy as sa
from alembic import op

from companion.store.tokens import new_code

revision = "0003"
down_revision = "0002"

_FLAGS = {"groups": "recovery_asked", "players": "hidden", "tables": "cut_short", "seats": "guest"}


def upgrade() -> None:
    for table, flag in _FLAGS.items():
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("devices", sa.Column("label", sa.String()))
    op.add_column("tables", sa.Column("playing_order", sa.JSON()))
    op.add_column("tables", sa.Column("run_id", sa.String()))
    op.add_column("tables", sa.Column("watch_code", sa.String()))
    op.create_index("ix_tables_run_id", "tables", ["run_id"])
    with op.batch_alter_table("tables") as batch:
        batch.create_unique_constraint("uq_tables_watch_code", ["watch_code"])
    _give_watch_codes(op.get_bind())
    op.create_index("ix_entries_player_id", "entries", ["player_id"])
    op.add_column(
        "groups", sa.Column("recovery_edition", sa.Integer(), nullable=False, server_default="0")
    )
    op.create_table(
        "rescues",
        sa.Column("token_digest", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("used_by", sa.String()),
        sa.PrimaryKeyConstraint("token_digest", name="pk_rescues"),
    )


def _give_watch_codes(connection: sa.Connection) -> None:
    tables = sa.table("tables", sa.column("code"), sa.column("watch_code"))
    taken = set(connection.scalars(sa.select(tables.c.code).where(tables.c.code.is_not(None))))
    for code in list(taken):
        while (watch_code := new_code()) in taken:
            pass
        taken.add(watch_code)
        connection.execute(tables.update().filter_by(code=code).values(watch_code=watch_code))
