"""Tables that change: playing order, guests, early ends, hidden players and a display's code."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from companion.store.tokens import new_code

revision = "0003"
down_revision = "0002"

_FLAGS = [("groups", "recovery_asked"), ("players", "hidden"), ("seats", "guest")]
_FLAGS += [("tables", "cut_short"), ("tables", "ignored")]


def upgrade() -> None:
    for table, flag in _FLAGS:
        op.add_column(
            table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("devices", sa.Column("label", sa.String()))
    op.add_column("devices", sa.Column("script", sa.String()))
    op.add_column("tables", sa.Column("playing_order", sa.JSON()))
    op.add_column("tables", sa.Column("run_id", sa.String()))
    op.add_column("tables", sa.Column("watch_code", sa.String()))
    op.add_column("tables", sa.Column("checkpoint_id", sa.String()))
    op.create_index("ix_tables_run_id", "tables", ["run_id"])
    own = ["table_id", "device_id", "kind", "sequence"]
    op.create_index("_".join(["ix_entries", *own]), "entries", own)
    only: dict[str, Any] = dict.fromkeys(
        ("sqlite_where", "postgresql_where"), sa.text("undoes IS NOT NULL")
    )
    op.create_index("ix_entries_table_id_undoes", "entries", ["table_id", "undoes"], **only)
    with op.batch_alter_table("tables") as batch:
        batch.create_unique_constraint("uq_tables_watch_code", ["watch_code"])
    op.create_table(
        "checkpoints",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("table_id", sa.String(), nullable=False),
        sa.Column("cells", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], name="fk_checkpoints_table_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_checkpoints"),
    )
    op.create_index("ix_checkpoints_table_id", "checkpoints", ["table_id"])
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
