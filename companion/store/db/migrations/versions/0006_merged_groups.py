"""Remember the ids of the groups that were merged into each group."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("groups", sa.Column("former_ids", sa.JSON(), nullable=False, server_default="[]"))
