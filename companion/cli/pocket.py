"""The command `companion pocket`."""

from pathlib import Path

import click
from flask_babel import gettext as _

from companion.web.pocket import site


@click.command(help=_("Write the pocket pad: a score pad for one phone, as a static website."))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def pocket(folder: Path) -> None:
    site.write(folder)
    click.echo(
        _("The pocket pad is in %(folder)s. Put that folder on any web host.", folder=folder)
    )
