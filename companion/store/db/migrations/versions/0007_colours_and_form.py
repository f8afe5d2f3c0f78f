"""Give each player a colour, and empty the cached statistics, which now hold recent form too."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("players", sa.Column("colour", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE players SET colour = (SELECT count(*) % 10 FROM players AS earlier "
        "WHERE earlier.group_id = players.group_id AND earlier.key < players.key)"
    )
    op.execute("DELETE FROM summaries")
