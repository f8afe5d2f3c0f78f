"""Seasons, a shared leaderboard, how long games took, and evenings with several tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# The last entry that filled an empty cell in play. Those after it were corrections.
_WHEN_FINISHED = """
UPDATE tables SET finished_at = (
    SELECT max(made_at) FROM entries
    WHERE table_id = tables.id AND kind IN ('pad', 'move') AND undoes IS NULL
    AND CAST(changes AS TEXT) LIKE '%"was": null%'
) WHERE status = 'finished' AND NOT result_only AND imported_as IS NULL
"""


def upgrade() -> None:
    op.add_column("groups", sa.Column("board_token", sa.String()))
    op.create_index("ix_groups_board_token", "groups", ["board_token"], unique=True)
    op.execute("DELETE FROM summaries")  # Their ratings are on another scale.
    op.add_column("summaries", sa.Column("kept_at", sa.DateTime()))
    op.create_table(
        "seasons",
        *_required(id=sa.String, group_id=sa.String, name=sa.String, since=sa.Date, until=sa.Date),
        _owner("seasons", "group"),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
    )
    op.create_index("ix_seasons_group_id", "seasons", ["group_id"])

    op.add_column("tables", sa.Column("finished_at", sa.DateTime()))
    op.execute(_WHEN_FINISHED)
    op.add_column(
        "tables",
        sa.Column("began_offline", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    _evenings()


def _evenings() -> None:
    texts = ("id", "group_id", "uuid", "name", "game", "draw", "seed", "join_token", "watch_token")
    links = ("join_token", "watch_token", "code", "watch_code")
    op.create_table(
        "evenings",
        *_required(**dict.fromkeys(texts, sa.String)),
        *_required(sittings=sa.Integer, drawn=sa.Integer, version=sa.Integer),
        *_required(options=sa.JSON, requests=sa.JSON),
        *_required(started_at=sa.DateTime, active_at=sa.DateTime),
        *(
            sa.Column(name, sa.String())
            for name in ("time_zone", "code", "watch_code", "request", "import_id")
        ),
        _owner("evenings", "group"),
        sa.PrimaryKeyConstraint("id", name="pk_evenings"),
        *(sa.UniqueConstraint(name, name=f"uq_evenings_{name}") for name in links),
    )
    op.create_index("ix_evenings_group_id", "evenings", ["group_id"])
    op.create_table(
        "attendances",
        *_required(evening_id=sa.String, player_id=sa.String, present=sa.Boolean),
        sa.Column("brought_in_by", sa.String()),
        _owner("attendances", "evening"),
        _owner("attendances", "player"),
        sa.PrimaryKeyConstraint("evening_id", "player_id", name="pk_attendances"),
    )
    op.create_index("ix_attendances_player_id", "attendances", ["player_id"])
    op.add_column("tables", sa.Column("evening_id", sa.String()))
    op.add_column("tables", sa.Column("sitting", sa.Integer()))
    op.add_column("tables", sa.Column("table_number", sa.Integer()))
    op.create_index("ix_tables_evening_id", "tables", ["evening_id"])


def _required(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _owner(table: str, owner: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{owner}_id"
    return sa.ForeignKeyConstraint([f"{owner}_id"], [f"{owner}s.id"], name=name, ondelete="CASCADE")
