"""The command `companion import`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import BinaryIO

import click
from flask_babel import gettext as _

from companion.cli import import_report
from companion.cli.data import opened_data
from companion.exchange import formats, importing
from companion.exchange.contents import Contents, Remarks
from companion.exchange.importing import Progress, Report
from companion.exchange.reading import Corrections, Rows
from companion.exchange.sheets.rows import ROLES
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.db.models import Group
from companion.store.errors import NotFound
from companion.store.groups import groups
from companion.store.imports import leases, undoing
from companion.store.ledger.history import listing
from companion.store.names import LONGEST_NAME, clean_name


def _roles_by_heading(
    _context: click.Context, _option: click.Parameter, given: list[str]
) -> dict[str, str]:
    """Parse each HEADING=ROLE of an option, or raise BadParameter."""
    pairs = [pair.rpartition("=") for pair in given]
    roles = {heading.strip(): role.strip().lower() for heading, _equals, role in pairs}
    if not (all(equals for _heading, equals, _role in pairs) and set(roles.values()) <= set(ROLES)):
        raise click.BadParameter(
            _("Give HEADING=ROLE, with one of these roles: %(roles)s", roles=", ".join(ROLES))
        )
    return roles


@click.command(
    "import", help=_("Import games from an archive, a spreadsheet or another app’s file.")
)
@click.argument("file", type=click.File("rb"), required=False)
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
    "--column",
    "columns",
    metavar="HEADING=ROLE",
    multiple=True,
    callback=_roles_by_heading,
    help=_("What a column holds: a column’s name such as player, or scores, or skip."),
)
@click.option(
    "--rows",
    type=click.Choice([rows.value for rows in Rows]),
    help=_("Whether a row of scores is a game, a round, or the totals so far."),
)
@click.option(
    "--skip-row",
    "skipped",
    metavar="N",
    type=click.IntRange(1),
    multiple=True,
    help=_("Leave out this row."),
)
@click.option(
    "--keep-row",
    "kept",
    metavar="N",
    type=click.IntRange(1),
    multiple=True,
    help=_("Read this row, although it looks like a total."),
)
@click.option("--undo", metavar="ID", help=_("Take back the import with this id."))
@click.option(
    "--dry-run", is_flag=True, help=_("Show what would be imported, without storing anything.")
)
@click.option("--json", "as_json", is_flag=True, help=_("Print the report as JSON."))
def import_file(
    file: BinaryIO | None,
    name: str | None,
    dates: str | None,
    date: str | None,
    encoding: str | None,
    sheet: str | None,
    columns: dict[str | int, str],
    rows: str | None,
    skipped: list[int],
    kept: list[int],
    dry_run: bool,
    as_json: bool,
    undo: str | None,
) -> None:
    if bool(file) == bool(undo):
        raise click.UsageError(_("Give either a FILE to import, or --undo ID."))
    if not file:
        return _undo(str(undo), dry_run, as_json)
    row_choices = dict.fromkeys(kept, True) | dict.fromkeys(skipped, False)
    corrections = Corrections(columns, Rows(rows) if rows else None, row_choices)
    remarks, path = Remarks(), Path(click.format_filename(getattr(file, "name", "-")))
    with _hint_on_options(remarks):
        choices = formats.parse_choices(dates, date, encoding, sheet)._replace(
            corrections=corrections
        )
        contents = replace(formats.read(file, remarks, choices), name=path.name)
        if name is None and not contents.group:
            name = path.stem[:LONGEST_NAME]
        with opened_data(), _progress_bar() as progress:
            report = _import(contents, name, dry_run, progress)
    import_report.tell(report, remarks, dry_run, as_json)
    return None


def _undo(import_id: str, dry_run: bool, as_json: bool) -> None:
    """Take an import back, after naming its games that were changed since."""
    with opened_data():
        past = undoing.find(import_id)
        changed = list(listing.by_ids(undoing.changed_since(past)))
        for table in changed:
            game = {"day": table.played_on, "players": ", ".join(table.names)}
            click.echo(_("Changed since the import: %(day)s, %(players)s", **game), err=True)
        counts = {"removed": undoing.count_games(past), "changed": len(changed)}
        if not dry_run:
            undoing.undo(import_id)
            leases.clear_dead()
    said = (
        _("To remove: %(removed)s.", **counts) if dry_run else _("Removed: %(removed)s.", **counts)
    )
    click.echo(json.dumps(counts) if as_json else said)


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
def _hint_on_options(remarks: Remarks) -> Iterator[None]:
    """Catch a refusal that a command-line option would solve, and name that option in the error."""
    try:
        yield
    except Refusal as refusal:
        import_report.warn_of_doubts(remarks)
        if not (hint := import_report.hint_for(refusal, remarks)):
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
