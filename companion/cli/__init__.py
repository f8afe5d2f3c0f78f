"""Private, but for the commands themselves: see docs/commands.md."""

import click
from flask_babel import gettext as _

from companion.cli.groups import groups
from companion.cli.serve import serve


@click.group(
    commands=[serve, groups],
    invoke_without_command=True,
    help=_("A score pad on every phone at the table. Without a command, it serves."),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="eternity-companion")
@click.pass_context
def main(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(serve)
