"""companion demo"""

from datetime import datetime

import click
from flask_babel import gettext as _

from companion.cli.data import opened_data
from companion.cli.groups import public_url_option, recovery_link
from companion.history import importing
from companion.history.arrivals import Contents
from companion.history.demo import simulated_games


@click.command(help=_("Fill a sample group with simulated games, and print its link."))
@public_url_option
def demo(public_url: str | None) -> None:
    note = _("Simulated: played by the referee’s bots.")
    contents = Contents("demo", simulated_games(datetime.now().astimezone().date(), note))
    with opened_data(), importing.new_group(contents, _("Demo (simulated games)")) as group:
        importing.bring_in(contents, group, lambda _games: None)
        link = recovery_link(group, public_url)
    click.echo(_("With the server running, open this link to see the simulated games:"), err=True)
    click.echo(link)
