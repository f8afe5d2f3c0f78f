"""Stop marking the summaries at the ends of periods, which are no longer stored.

Any that are left are still right, and go when the next summary is stored.
"""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_column("summaries", "kept_at")
