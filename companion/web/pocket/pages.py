"""Rendering the pocket pad's pages from the same templates as the server's."""

import re
from collections.abc import Iterator
from itertools import accumulate, product
from typing import Any, cast

from flask import Flask, render_template
from markupsafe import Markup

from companion.games import DEFAULT_GAME, GAMES
from companion.games.game import Standings
from companion.messages import formats
from companion.messages.catalogues import SOURCE, using_language
from companion.store.db.folder import ROOT
from companion.web import templating
from companion.web.app import PAGES
from companion.web.games import GAME_SCREENS
from companion.web.games.eternity import blank_pad, guides
from companion.web.pad.lettering import truncate_to_width

_PLACEHOLDER = re.compile(r"\{\w+\}")


def file_name(page: str, language: str) -> str:
    """Return the name of a page's file in this language. pocket/pages.js makes the same names."""
    return f"{page}.html" if language == SOURCE else f"{page}-{language}.html"


def app_without_data() -> Flask:
    """Return an app that can render pages, but has no database, session or form tokens."""
    app = Flask("companion", root_path=str(ROOT))
    app.config.update(WTF_CSRF_ENABLED=False, WTF_I18N_ENABLED=False)
    templating.set_up(app)
    for blueprint in PAGES:
        app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        pocket=True,
        csrf_field=Markup,
        nonce_field=lambda: Markup('<input type="hidden" name="nonce">'),
        spoken_totals=lambda *_: "",
    )
    app.jinja_env.filters.update(number=_number, truncate_to_width=_truncate_later)
    return app


def render_all(app: Flask, language: str) -> dict[str, str]:
    """Return the HTML of each page in one language, by its name. Its URLs are still a server's."""
    screen = GAME_SCREENS[DEFAULT_GAME]
    with app.test_request_context(), using_language(language):
        form = screen.setup_form.blank()
        form.offer_seats(GAMES[DEFAULT_GAME].players[-1])
        setup = {"purpose": "new", "game": DEFAULT_GAME, "form": form}
        pages = {
            "index": render_template("pocket/home.html"),
            "new": render_template(f"{screen.templates}/setup.html", **setup),
            "how-to-play": guides.how_to_play(),
        }
        for mode, players in product(screen.modes(), GAMES[DEFAULT_GAME].players):
            pages[f"{mode}-{players}"] = render_template(
                f"{screen.templates}/pocket_pad.html",
                page=f"{mode}-{players}",
                outcomes=list(_outcomes(players)),
                **blank_pad.context(players, mode),
            )
    return pages


def _outcomes(players: int) -> Iterator[tuple[list[str], Standings]]:
    """Yield names and standings for each way to rank the players, ties included, the best first.

    The names and totals are placeholders, which the phone fills in.
    """
    names = [f"{{n{place}}}" for place in range(players)]
    totals = cast(tuple[float, ...], tuple(f"{{{place}}}" for place in range(players)))
    for ties in product((False, True), repeat=players - 1):
        places = [0 if tied else place for place, tied in enumerate((False, *ties), 1)]
        yield names, Standings(totals, tuple(accumulate(places, max)), finished=True)


def _number(value: Any) -> str:
    """Format a number, or leave a placeholder for one as it is."""
    return value if isinstance(value, str) else formats.number(value)


def _truncate_later(text: str, ems: float) -> str:
    """Shorten text to this width. A placeholder notes the width instead, for the phone."""
    if _PLACEHOLDER.fullmatch(text):
        return f"{text[:-1]}:{ems:.1f}}}"
    return text if "{" in text else truncate_to_width(text, ems)
