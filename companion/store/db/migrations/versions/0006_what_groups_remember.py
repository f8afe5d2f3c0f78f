"""Remember each group's merged groups, revoked phones and imports, and who made each API token."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name in ("former_ids", "revoked"):
        op.add_column("groups", sa.Column(name, sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("devices", sa.Column("made_by", sa.String()))
    op.create_table(
        "past_imports",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("group_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("season_ids", sa.JSON(), nullable=False),
        sa.Column("other_names", sa.JSON(), nullable=False),
        sa.Column("founded_group", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_past_imports"),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name="fk_past_imports_group_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_past_imports_group_id", "past_imports", ["group_id"])
    # Earlier imports left their id on their games, but neither a name nor whether they made a
    # group.
    op.execute(
        "INSERT INTO past_imports "
        "SELECT import_id, min(group_id), '', "
        "coalesce(max(entries.made_at), max(started_at)), '[]', '[]', FALSE "
        "FROM tables LEFT JOIN entries ON entries.table_id = tables.id AND kind = 'import' "
        "WHERE import_id IS NOT NULL AND import_id NOT IN (SELECT id FROM imports) "
        "GROUP BY import_id"
    )
