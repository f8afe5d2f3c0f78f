"""Add an evening's clock, fixed tables and adjustments, and what it knows of offline tables.

It also empties the cached statistics, which now keep tables of different sizes apart.
"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.execute("DELETE FROM summaries")
    op.add_column("evenings", sa.Column("drawn_at", sa.DateTime()))
    op.add_column("evenings", sa.Column("minutes", sa.Integer()))
    op.add_column(
        "evenings",
        sa.Column("wall_invites", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("attendances", sa.Column("added_by", sa.String()))
    op.add_column("attendances", sa.Column("fixed_table", sa.Integer()))
    op.add_column(
        "attendances", sa.Column("adjustments", sa.JSON(), nullable=False, server_default="[]")
    )
    op.add_column("tables", sa.Column("heard_at", sa.DateTime()))
    op.create_table(
        "replaced_tables",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("evening_id", sa.String(), nullable=False),
        sa.Column("sitting", sa.Integer(), nullable=False),
        sa.Column("player_ids", sa.JSON(), nullable=False),
        sa.Column("names", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_replaced_tables"),
        sa.ForeignKeyConstraint(
            ["evening_id"],
            ["evenings.id"],
            name="fk_replaced_tables_evening_id",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_replaced_tables_evening_id", "replaced_tables", ["evening_id"])
