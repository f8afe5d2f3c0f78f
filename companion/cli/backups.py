"""The commands `companion backup` and `companion restore`."""

from pathlib import Path

import click
from flask_babel import gettext as _

from companion.store.db import lost_database
from companion.store.db.backups import copies, locations, restoring
from companion.store.db.folder import data_folder, database_url


@click.command(help=_("Back up every group to FILE. This is safe while the server is running."))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    if not file.parent.is_dir():
        raise click.ClickException(_("There is no folder %(path)s.", path=file.parent))
    url = database_url(folder := data_folder())
    lost_database.refuse_if_lost(url, folder)
    copies.back_up(url, file)
    locations.record_manual_backup(folder, file)
    click.echo(_("Backed up to %(path)s", path=file))


@click.command(
    help=_("Check the backup in FILE, then replace the database with it. Stop the server first.")
)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    kept = restoring.restore(database_url(data_folder()), file, data_folder())
    click.echo(_("Restored %(path)s", path=file))
    if kept:
        click.echo(_("The previous database is kept in %(path)s", path=kept))
