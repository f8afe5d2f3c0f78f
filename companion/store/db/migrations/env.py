"""Alembic's entry point, used to migrate a database and to generate a new migration."""

from alembic import context
from sqlalchemy import Connection, create_engine

from companion.store.db.models import Model


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Model.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    migrate(context.config.attributes["connection"])
else:
    url = context.get_x_argument(as_dictionary=True)["url"]
    with create_engine(url).begin() as connection:
        migrate(connection)
