"""The command `companion serve`."""

import errno
import socket
import sys
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from urllib.parse import urlsplit

import click
from flask_babel import gettext as _

from companion.cli.greeting import greet, open_on_a_desktop, welcome_url
from companion.server import address, housekeeping, serving
from companion.server.last_run import Run
from companion.store.db import lost_database
from companion.store.db.engines import is_sqlite
from companion.store.db.exclusive_use import exclusive_use
from companion.store.db.folder import data_folder, database_url
from companion.web.app import create_app
from companion.web.pages.welcome import Welcome


def site_address(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """Return an option's URL without a trailing slash. Reject all but http(s)://host[:port]."""
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        site = f"{parts.scheme}://{parts.netloc}"
        if parts.scheme in ("http", "https") and parts.hostname and site == url.rstrip("/"):
            return site
    raise click.BadParameter(_("Give an address with no path, such as https://pad.example.org"))


def _networks(_context: click.Context, _option: click.Parameter, given: list[str]) -> list[str]:
    """Return an option's IP addresses or networks in CIDR form, or raise BadParameter."""
    try:
        return [str(ip_network(network)) for network in given]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command(help=_("Start the server. By default, phones on the same network can reach it."))
@click.option("--host", default=Run.host, show_default=True, help=_("The address to listen on."))
@click.option(
    "--port",
    default=Run.port,
    type=click.IntRange(0, 65535),
    show_default=True,
    help=_("The port to listen on; 0 picks a free one."),
)
@click.option(
    "--public-url", callback=site_address, help=_("The address to put in links and QR codes.")
)
@click.option(
    "--trust-proxy",
    metavar="ADDRESS",
    multiple=True,
    callback=_networks,
    help=_("Trust the X-Forwarded-For and X-Forwarded-Proto headers from this address or network."),
)
@click.option(
    "--invite-only",
    is_flag=True,
    help=_("Let people start a group only with a link from “companion groups --invite”."),
)
@click.option(
    "--workers",
    default=1,
    type=click.IntRange(1),
    help=_("The number of server processes. You need PostgreSQL for more than one."),
)
@click.option(
    "--start-afresh",
    is_flag=True,
    help=_("If the database was lost, start with no games instead of stopping."),
)
@click.option("--no-browser", is_flag=True, help=_("Do not open the welcome page in a browser."))
def serve(
    host: str,
    port: int,
    public_url: str | None,
    trust_proxy: list[str],
    invite_only: bool,
    workers: int,
    start_afresh: bool,
    no_browser: bool,
) -> None:
    url = database_url(folder := data_folder())
    if workers > 1 and is_sqlite(url):
        raise click.ClickException(
            _(
                "--workers needs PostgreSQL. With SQLite, "
                "one process cannot see when another saves a score, "
                "so phones would miss updates. Set COMPANION_DATABASE_URL, or use one worker."
            )
        )
    with exclusive_use(url, "companion serve") as sign, _listen(host, port) as listener:
        port = listener.getsockname()[1]
        sign(address.local_url(host, port))
        if start_afresh:
            lost_database.start_afresh(url, folder)
        network_url = partial(address.network_url, host, port)
        make_app = partial(
            create_app,
            folder,
            public_url=public_url,
            network_url=network_url,
            invite_only=invite_only,
        )
        # Make an app here even if workers make their own, so that migrations run, or fail, first.
        app = make_app()
        # The page's address is a secret, and other output may be logged. Workers do not share it.
        has_welcome = sys.stdout.isatty() and workers == 1
        welcome = app.extensions["welcome"] = Welcome() if has_welcome else None
        with app.app_context():
            greet(run := Run(host, port, public_url), welcome)
        if welcome and not no_browser:
            open_on_a_desktop(welcome_url(run, welcome))
        housekeeping.start(app)
        serving.serve(make_app if workers > 1 else lambda: app, listener, trust_proxy, workers)


def _listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, or raise a ClickException that says why that failed."""
    try:
        return serving.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is already in use. Is Companion running in another window? "
                "Stop that, or choose another port with --port.",
                port=port,
            )
        else:
            message = _("Cannot listen on %(host)s: %(why)s", host=host, why=error.strerror)
        raise click.ClickException(message) from None
