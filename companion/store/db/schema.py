"""Schema versions, through Alembic."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from companion.games.refusal import Refusal

MIGRATIONS = Path(__file__).with_name("migrations")


def versions() -> list[str]:
    """Return every schema version that this release knows, oldest first."""
    return _versions_in(MIGRATIONS)


@cache  # Listing them runs every migration's file.
def _versions_in(folder: Path) -> list[str]:
    return [script.revision for script in ScriptDirectory(folder).walk_revisions()][::-1]


def version_of(connection: Connection) -> str | None:
    """Return the schema version, or None for an empty database. Refuse an unknown version."""
    version = MigrationContext.configure(connection).get_current_revision()
    if version and version not in versions():
        raise Refusal("newer_database", version=version)
    return version


def migrate(connection: Connection, version: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)
