"""The command `companion groups`."""

import click
from flask_babel import gettext as _
from flask_babel import ngettext

from companion.cli.data import opened_data
from companion.cli.serve import site_address
from companion.server.last_run import Run
from companion.store.db.folder import data_folder, secret_key
from companion.store.db.models import Group
from companion.store.groups import founding, recovery
from companion.store.groups import groups as store

public_url_option = click.option(
    "--public-url",
    callback=site_address,
    help=_("The address to put in the link. By default, it is the one that the server last used."),
)


@click.command(help=_("List the groups, or make a link that recovers a group or starts a new one."))
@click.option("--recover", metavar="GROUP", help=_("The id or name of the group to recover."))
@click.option(
    "--invite", is_flag=True, help=_("Print a link that lets somebody start one new group.")
)
@public_url_option
def groups(recover: str | None, invite: bool, public_url: str | None) -> None:
    if invite and recover is not None:
        raise click.UsageError(_("Give --invite or --recover, not both."))
    with opened_data():
        if invite:
            click.echo(f"{_site(public_url)}/found/{founding.new_link(secret_key(data_folder()))}")
        elif recover is None:
            _list_groups()
        else:
            click.echo(recovery_link(store.find(recover), public_url))


def recovery_link(group: Group, public_url: str | None) -> str:
    """Make a new recovery link for the group, and return its full URL."""
    return f"{_site(public_url)}/recover/{recovery.new_link(group)}"


def _site(public_url: str | None) -> str:
    """Return `public_url` if it is given, or else the address that the server last used."""
    return public_url or Run.last(data_folder()).site()


def _list_groups() -> None:
    every_group = store.every_group()
    if not every_group:
        click.echo(_("There are no groups yet. Starting the first game creates one."), err=True)
    for group, count in every_group:
        games = ngettext("%(num)s game", "%(num)s games", count)
        players = ", ".join(player.name for player in group.players)
        click.echo("\t".join([group.id, group.name or _("(no name)"), games, players]))
