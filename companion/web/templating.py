"""What every template can use."""

from functools import lru_cache

from flask import Flask
from flask_babel import get_locale, gettext
from markupsafe import Markup

from companion.games import FRONT_DOOR
from companion.store.sheet import read_sheet
from companion.web import charts, formats, languages, log
from companion.web.page import url_at
from companion.web.screens import GAME_SCREENS, caption, modes_of
from companion.web.shared_pages import SharedPages, csrf_field, nonce_field


def set_up(app: Flask) -> None:
    app.jinja_options = {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "extensions": ["jinja2.ext.do"],
    }
    languages.set_up(app)
    app.extensions["shared_pages"] = SharedPages()
    app.jinja_env.filters.update(
        clock=formats.clock,
        day=formats.day,
        listed=formats.listed,
        number=formats.number,
        percent=formats.percent,
        tenths=formats.tenths,
    )
    app.jinja_env.globals.update(
        _=_translate,
        caption=caption,
        charts=charts,
        front_door=FRONT_DOOR,
        game_screens=GAME_SCREENS,
        read_sheet=read_sheet,
        csrf_field=csrf_field,
        get_locale=get_locale,
        in_words=log.in_words,
        modes_of=modes_of,
        spoken_totals=log.spoken_totals,
        nonce_field=nonce_field,
        static=f"{app.static_url_path}/{{}}".format,
        url_at=url_at,
    )


def _translate(message: str, **details: object) -> Markup:
    """Like Jinja's own `_`, which looks each message up again every time. Details are escaped."""
    return _looked_up(message, get_locale()) % details


@lru_cache(maxsize=4096)
def _looked_up(message: str, _locale: object) -> Markup:
    return Markup(gettext(message))
