"""Histories: dates, modes, lasting ids, imports and summaries."""

from datetime import UTC
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

from companion.games import GAMES

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_tables()
    # Columns that must be filled are added as optional, filled, and only then required.
    required: dict[str, list[sa.Column[Any]]] = {
        "groups": [sa.Column("revision", sa.Integer())],
        "players": [sa.Column("former_keys", sa.JSON()), sa.Column("uuid", sa.String())],
        "tables": [
            sa.Column("uuid", sa.String()),
            sa.Column("result_only", sa.Boolean()),
            sa.Column("mode", sa.String()),
            sa.Column("played_at", sa.DateTime()),
            sa.Column("played_on", sa.Date()),
        ],
        "entries": [sa.Column("by_host", sa.Boolean())],
        "results": [sa.Column("rounds", sa.JSON())],
    }
    for table, columns in required.items():
        for column in columns:
            op.add_column(table, column)
    op.add_column("players", sa.Column("import_id", sa.String()))
    op.add_column("tables", sa.Column("import_id", sa.String()))
    op.add_column("tables", sa.Column("imported_as", sa.String()))
    op.drop_index("ix_tables_group_id_started_at", "tables")
    op.drop_index("ix_tables_group_id_status", "tables")

    _fill(op.get_bind())

    for table, columns in required.items():
        with op.batch_alter_table(table) as batch:
            for column in columns:
                batch.alter_column(column.name, existing_type=column.type, nullable=False)
            if table == "results":
                batch.alter_column("total", existing_type=sa.Integer(), type_=sa.Double())
    for names in (["group_id", "played_at"], ["group_id", "status", "game", "played_at"]):
        op.create_index("_".join(["ix_tables", *names]), "tables", names)


def _create_tables() -> None:
    def owner(table: str) -> sa.ForeignKeyConstraint:
        name = f"fk_{table}_group_id"
        return sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name=name, ondelete="CASCADE")

    op.create_table(
        "imports",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("touched_at", sa.DateTime()),
        owner("imports"),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
    )
    op.create_index("ix_imports_group_id", "imports", ["group_id"])
    op.create_table(
        "summaries",
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("last_played_at", sa.DateTime(), nullable=False),
        sa.Column("last_uuid", sa.String(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        owner("summaries"),
        sa.PrimaryKeyConstraint("group_id", "game", "games", name="pk_summaries"),
    )


def _fill(connection: sa.Connection) -> None:
    schema = sa.MetaData()
    schema.reflect(connection)
    groups, players, devices, tables, entries, results = (
        schema.tables[name]
        for name in ("groups", "players", "devices", "tables", "entries", "results")
    )
    if connection.dialect.name == "postgresql":
        # It cannot alter a table while checks on its rows are put off until the commit.
        connection.execute(sa.text("SET CONSTRAINTS ALL IMMEDIATE"))
    connection.execute(groups.update().values(revision=0))
    from_a_host = sa.exists().where(devices.c.id == entries.c.device_id, devices.c.host)
    connection.execute(entries.update().values(by_host=from_a_host))
    for player_id in connection.scalars(sa.select(players.c.id)).all():
        one = players.update().filter_by(id=player_id)
        connection.execute(one.values(former_keys=[], uuid=str(uuid4())))

    for table in connection.execute(tables.select()).all():
        game, zone = GAMES[table.game], table.time_zone and ZoneInfo(table.time_zone)
        connection.execute(
            tables.update()
            .filter_by(id=table.id)
            .values(
                uuid=str(uuid4()),
                result_only=False,
                mode=game.mode(table.options),
                played_at=table.started_at,
                played_on=table.started_at.replace(tzinfo=UTC).astimezone(zone).date(),
            )
        )
        seats = connection.scalars(sa.select(results.c.seat).filter_by(table_id=table.id)).all()
        if not seats:
            continue
        cells = {cell: v for cell, v in table.cells.items() if not cell.startswith("table/")}
        scored = game.scored_rounds(game.replay(len(seats), table.options, cells))
        for seat in seats:
            rounds = [(round.points[seat], round.verdicts[seat]) for round in scored]
            one = results.update().filter_by(table_id=table.id, seat=seat)
            connection.execute(one.values(rounds=rounds))
