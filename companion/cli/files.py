"""The commands `companion import` and `companion export`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

import click
from flask_babel import gettext as _

from companion.cli.data import opened_data
from companion.exchange import formats, importing
from companion.exchange.contents import Contents, Remarks
from companion.exchange.formats import FORMATS, export
from companion.exchange.importing import Progress, Report
from companion.exchange.limits import LARGEST_FILE
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.atomic_files import put_in_place, temporary_file_in
from companion.store.db.models import Group
from companion.store.errors import NotFound
from companion.store.groups import groups
from companion.store.imports import leases
from companion.store.names import LONGEST_NAME, clean_name


@click.command(
    "import", help=_("Import games from an archive, a spreadsheet or another app’s file.")
)
@click.argument("file", type=click.File("rb"))
@click.option(
    "--group",
    "name",
    metavar="NAME",
    help=_("The id or name of the group to import into. It is created if it does not exist."),
)
@click.option(
    "--dates",
    type=click.Choice(list(formats.DAY_FIRST)),
    help=_("Whether the day or the month comes first in a date such as 01/02/2026."),
)
@click.option("--date", metavar="YYYY-MM-DD", help=_("The date for games that have none."))
@click.option("--encoding", metavar="NAME", help=_("The file’s encoding, such as cp1251."))
@click.option("--sheet", metavar="NAME", help=_("Which sheet of a workbook to read."))
@click.option(
    "--dry-run", is_flag=True, help=_("Show what would be imported, without storing anything.")
)
@click.option("--json", "as_json", is_flag=True, help=_("Print the report as JSON."))
def import_file(
    file: BinaryIO,
    name: str | None,
    dates: str | None,
    date: str | None,
    encoding: str | None,
    sheet: str | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    remarks = Remarks()
    with _hint_on_options():
        contents = formats.read(file, remarks, formats.parse_choices(dates, date, encoding, sheet))
        if name is None and not contents.group:
            name = Path(click.format_filename(getattr(file, "name", "-"))).stem[:LONGEST_NAME]
        with opened_data(), _progress_bar() as progress:
            report = _import(contents, name, dry_run, progress)
    for warning in remarks.warnings + report.warnings:
        click.echo(explain(warning), err=True)
    if remarks.more_warnings:
        click.echo(_("And %(count)s more.", count=remarks.more_warnings), err=True)
    counts = {"added": report.added, "known": report.known, "skipped": remarks.other_games}
    if as_json:
        click.echo(json.dumps(counts | {"games": report.games}))
    elif dry_run:
        click.echo(
            _(
                "To add: %(added)s.\n"
                "Already in the group: %(known)s.\n"
                "Unsupported games, left out: %(skipped)s.",
                **counts,
            )
        )
    else:
        click.echo(
            _(
                "Added: %(added)s.\n"
                "Already in the group: %(known)s.\n"
                "Unsupported games, left out: %(skipped)s.",
                **counts,
            )
        )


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


def _import(contents: Contents, name: str | None, dry_run: bool, progress: Progress) -> Report:
    """Import a file into the named group, or the file's own, creating the group if need be.

    A dry run only reports what would be imported.
    """
    group = _existing_group(contents, name)
    new_name = None if group or name is None else clean_name(name)
    if dry_run:
        return importing.preview(contents, group, progress)
    if group:
        return importing.import_into_group(contents, group, progress)
    group, report = importing.import_as_new_group(contents, new_name, progress)
    hint = _(
        "A new group was created. To get a link to it, run: companion groups --recover %(id)s",
        id=group.id,
    )
    click.echo(hint, err=True)
    return report


def _existing_group(contents: Contents, name: str | None) -> Group | None:
    """Return the group with this id or name (by default the file's own group), or None."""
    id_or_name = contents.group.id if contents.group and name is None else name or ""
    leases.wait_for_founding(id_or_name)
    try:
        return groups.find(id_or_name)
    except NotFound:
        return None


@contextmanager
def _hint_on_options() -> Iterator[None]:
    """Catch a refusal that a command-line option would solve, and name that option in the error."""
    try:
        yield
    except Refusal as refusal:
        hints = {
            "ambiguous_dates": _("Choose with --dates day-first or --dates month-first."),
            "date_missing": _("Give a date with --date YYYY-MM-DD."),
            "several_sheets": _("Choose with --sheet NAME."),
            "unknown_encoding": _("Or give its encoding with --encoding NAME."),
        }
        if not (hint := hints.get(refusal.code)):
            raise
        raise click.ClickException(f"{explain(refusal)} {hint}") from None


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Show a progress bar on a terminal, and yield the function that advances it by one game."""
    with click.progressbar(
        count(),
        label=_("Games read"),
        show_pos=True,
        file=sys.stderr,
        hidden=not sys.stderr.isatty(),
        update_min_steps=50,
    ) as bar:
        yield lambda _games: bar.update(1)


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
