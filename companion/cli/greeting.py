"""What the server prints when it starts."""

import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace

import click
import qrcode
from flask_babel import gettext as _

from companion.server import address
from companion.server.last_run import Run
from companion.store.db.backups import daily, locations
from companion.store.db.engines import display_location
from companion.store.db.folder import data_folder, database_url
from companion.store.groups import founding, groups, recovery
from companion.web.http.links import phones_can_reach
from companion.web.pages.welcome import Welcome


def greet(run: Run, welcome: Welcome | None = None) -> None:
    """Print the server's addresses, its QR code and where its data is, and record this run.

    With a `welcome`, also print the welcome page's address, and tell that page of a change of
    address.
    """
    last, site = Run.last(data_folder()), run.site()
    reachable = phones_can_reach(site)
    replace(run, known_as=site if reachable else last.known_as).keep(data_folder())
    if reachable:
        _print_qr(site)
        click.echo(_("On your phones:   %(url)s", url=site))
        if not run.public_url and (others := address.network_urls(run.host, run.port)[1:]):
            click.echo(_("Or else try:      %(urls)s", urls="  ".join(others)))
        if not run.public_url and (named := address.named_url(run.host, run.port)):
            click.echo(_("To bookmark:      %(url)s (if your phone can open it)", url=named))
    else:
        click.echo(
            _(
                "Phones cannot reach this computer. "
                "Connect it to their Wi-Fi, or see companion serve --help."
            )
        )
    click.echo(_("On this computer: %(url)s", url=address.local_url(run.host, run.port)))
    click.echo(
        _("Games are kept in %(place)s", place=display_location(database_url(data_folder())))
    )
    backups = {"place": locations.backups_folder(data_folder()), "kept": daily.KEPT}
    click.echo(_("Backed up daily to %(place)s (the latest %(kept)s are kept)", **backups))
    if not founding.is_open():
        click.echo(_("To let somebody start a group, run: companion groups --invite"))
    if reachable and last.loses_phones_at(site) and groups.every_group():
        _warn_of_new_address(last, site)
        if welcome:
            welcome.former_address = last.known_as
    if welcome:
        click.echo(_("Welcome page:     %(url)s", url=welcome_url(run, welcome)))
    click.echo(_("Press Ctrl-C to stop."))


def welcome_url(run: Run, welcome: Welcome) -> str:
    return f"{address.local_url(run.host, run.port)}/welcome/{welcome.secret}"


def open_on_a_desktop(url: str) -> None:
    """Open a URL in this computer's browser, if somebody is at its screen to see it."""
    # Elsewhere Python would fall back on a text browser, which takes over the terminal.
    has_screen = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    if has_screen or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _warn_of_new_address(last: Run, site: str) -> None:
    """Warn that the server's address has changed, and say how a host gets their group back."""
    click.echo()
    click.secho(_("The address has changed. It used to be %(url)s", url=last.known_as), bold=True)
    click.echo(_("Every game is safe, but Companion will not recognise phones at the new address."))
    if sys.stdout.isatty():  # Other output may be logged, and the link is a secret.
        link = f"{site}/rescue/{recovery.new_rescue()}"
        click.echo(
            _(
                "If you are the host, scan this code to get your group back. "
                "It works once, within ten minutes."
            )
        )
        _print_qr(link)
        click.echo(link)
    else:
        click.echo(_("To give a host their group back, run: companion groups --recover GROUP"))


def _print_qr(url: str) -> None:
    code, drawing = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(drawing, invert=True)
    # Both colours are set, so that the code scans on light and dark terminals alike.
    lines = [click.style(line, "bright_white", "black") for line in drawing.getvalue().splitlines()]
    with suppress(UnicodeEncodeError):  # A console without block characters still gets the address.
        drawing.getvalue().encode(sys.stdout.encoding)
        click.echo("\n".join(lines))
