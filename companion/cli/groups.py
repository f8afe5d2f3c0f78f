"""companion groups"""

import click
from flask_babel import gettext as _
from flask_babel import ngettext

from companion.cli.data import opened_data
from companion.cli.serve import site_address
from companion.server.last_run import Run
from companion.store.db.folder import data_folder
from companion.store.db.models import Group
from companion.store.groups import groups as store
from companion.store.groups import recovery

public_url_option = click.option(
    "--public-url",
    callback=site_address,
    help=_("The server’s address, if not its last one."),
)


@click.command(help=_("List the groups, or make a new host recovery link for one."))
@click.option("--recover", metavar="GROUP", help=_("The id or name of the group to recover."))
@public_url_option
def groups(recover: str | None, public_url: str | None) -> None:
    with opened_data():
        if recover is None:
            _list_groups()
        else:
            click.echo(recovery_link(store.find(recover), public_url))


def recovery_link(group: Group, public_url: str | None) -> str:
    site = public_url or Run.last(data_folder()).site()
    return f"{site}/recover/{recovery.new_link(group)}"


def _list_groups() -> None:
    every_group = store.every_group()
    if not every_group:
        click.echo(_("No groups yet. The first game founds one."), err=True)
    for group, count in every_group:
        games = ngettext("%(num)s game", "%(num)s games", count)
        players = ", ".join(player.name for player in group.players)
        click.echo("\t".join([group.id, group.name or _("(no name)"), games, players]))
