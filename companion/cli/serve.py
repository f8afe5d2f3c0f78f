"""companion serve"""

import errno
import io
import socket
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import click
import qrcode
from flask_babel import gettext as _

from companion.cli.data import open_app
from companion.server import address, serving
from companion.server.streams import Streams
from companion.store.folder import data_folder, database_url
from companion.web.links import phones_can_reach

HOST = "0.0.0.0"
PORT = 8042


def site_address(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        site = f"{parts.scheme}://{parts.netloc}"
        if parts.scheme in ("http", "https") and parts.hostname and site == url.rstrip("/"):
            return site
    raise click.BadParameter(_("Give an address with no path, such as https://pad.example.org"))


@click.command(help=_("Serve the score pad, by default to the local network."))
@click.option("--host", default=HOST, show_default=True, help=_("The address to listen on."))
@click.option(
    "--port",
    default=PORT,
    type=click.IntRange(0, 65535),
    show_default=True,
    help=_("The port to listen on; 0 picks a free one."),
)
@click.option(
    "--public-url", callback=site_address, help=_("The address to put in links and QR codes.")
)
def serve(host: str, port: int, public_url: str | None) -> None:
    with _listen(host, port) as listener:
        port, streams = listener.getsockname()[1], Streams()
        network_url = partial(address.network_url, host, port)
        app = open_app(announce=streams.announce, public_url=public_url, network_url=network_url)
        _greet(public_url or network_url(), address.local_url(host, port))
        serving.serve(app, streams, listener)


def _listen(host: str, port: int) -> socket.socket:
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


def _greet(phone_url: str | None, local_url: str) -> None:
    if phone_url and phones_can_reach(phone_url):
        _print_qr(phone_url)
        click.echo(_("On your phones:   %(url)s", url=phone_url))
    else:
        click.echo(_("No address that phones can reach. Join a network, or see --help."))
    click.echo(_("On this computer: %(url)s", url=local_url))
    database = database_url(data_folder())
    place = database.database if database.get_backend_name() == "sqlite" else database
    click.echo(_("Games are kept in %(place)s", place=place))
    click.echo(_("Press Ctrl-C to stop."))


def _print_qr(url: str) -> None:
    code, drawing = qrcode.QRCode(border=2), io.StringIO()
    code.add_data(url)
    code.print_ascii(drawing, invert=True)
    # Both colours are set, so that it scans on a light terminal as on a dark one.
    lines = [click.style(line, "bright_white", "black") for line in drawing.getvalue().splitlines()]
    with suppress(UnicodeEncodeError):  # A console without block characters still gets the address.
        click.echo("\n".join(lines))
