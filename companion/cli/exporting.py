"""The command `companion export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click
from flask_babel import gettext as _

from companion.cli.data import opened_data
from companion.exchange.formats import FORMATS, export
from companion.exchange.limits import LARGEST_FILE
from companion.store.atomic_files import put_in_place, temporary_file_in
from companion.store.groups import groups


@click.command(
    "export", help=_("Export a group’s games as an archive, a spreadsheet or a BG Stats file.")
)
@click.option(
    "--group",
    "name",
    metavar="NAME",
    required=True,
    help=_("The id or name of the group to export."),
)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS)),
    default="archive",
    help=_("The kind of file to write."),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help=_("The file to write, instead of standard output."),
)
def export_file(name: str, format: str, output: Path) -> None:
    with opened_data():
        pieces = export(groups.find(name), format)
        with _open_output(output) as file:
            size = sum(map(file.write, pieces))
    if size > LARGEST_FILE:
        click.echo(
            _(
                "This export is too large to import again. "
                "To move the games to another server, use companion backup."
            ),
            err=True,
        )


@contextmanager
def _open_output(path: Path) -> Iterator[BinaryIO]:
    """Open `path` for writing, or standard output if it is "-".

    A regular file is replaced only on success, so a failed export cannot destroy an earlier one.
    """
    if str(path) == "-":
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():  # The path is a pipe or a device.
        with path.open("wb") as file:
            yield file
    elif not path.parent.is_dir():
        raise click.ClickException(_("There is no folder %(path)s.", path=path.parent))
    else:
        with temporary_file_in(path.parent) as temporary:
            with temporary.open("wb") as file:
                yield file
            put_in_place(temporary, path.resolve())
