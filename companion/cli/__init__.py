"""The `companion` command, with a module for each subject. docs/commands.md is its manual."""

import gc
import io
import sys
from typing import Any

import click
from flask_babel import gettext as _

from companion.cli.backups import backup, restore
from companion.cli.data import plain_errors
from companion.cli.demo import demo
from companion.cli.exporting import export_file
from companion.cli.groups import groups
from companion.cli.importing import import_file
from companion.cli.pocket import pocket
from companion.cli.serve import serve
from companion.cli.simulate import simulate
from companion.cli.verify import verify


class _Commands(click.Group):
    """A command group that reports expected failures as messages instead of tracebacks."""

    def invoke(self, ctx: click.Context) -> Any:
        with plain_errors():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        serve,
        pocket,
        groups,
        import_file,
        export_file,
        backup,
        restore,
        demo,
        simulate,
        verify,
    ],
    invoke_without_command=True,
    help=_("Keep score on every phone at the table. With no command, it starts the server."),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="eternity-companion")
@click.pass_context
def main(context: click.Context) -> None:
    # The objects loaded so far are never freed, and scanning them for garbage would delay the exit.
    gc.freeze()
    # On Windows, a pipe's encoding may lack some of the characters in a player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand is None:
        context.invoke(serve, trust_proxy=[])
