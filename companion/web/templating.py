"""The filters and globals that every template can use."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment

from companion.games import DEFAULT_GAME
from companion.messages import formats
from companion.messages.catalogues import language
from companion.store.groups.colours import PALETTE
from companion.store.ledger.state.table_state import read_state
from companion.web.games import GAME_SCREENS, SCREENS
from companion.web.http import languages
from companion.web.http.group_names import group_name, plain_group_name
from companion.web.pad import charts, lettering, log, parts
from companion.web.pad.form_tokens import csrf_field, nonce_field
from companion.web.pad.screen import caption, modes_of


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a template's globals as one flat dict.

        Jinja's own ChainMap is walked for each include, at a fifth of a pad's rendering time.
        """
        return {**self.globals, **(d or {})}


def set_up(app: Flask) -> None:
    """Configure the app's Jinja environment, its languages and its games' screens."""
    app.jinja_environment = _Environment
    app.jinja_options = app.jinja_options | {
        "trim_blocks": True,
        "lstrip_blocks": True,
        "extensions": ["jinja2.ext.do"],
    }
    languages.set_up(app)
    app.extensions["screens"] = SCREENS
    app.jinja_env.filters.update(
        clock=formats.clock,
        day=formats.day,
        duration=formats.duration,
        initial=lettering.initial,
        listed=formats.listed,
        number=formats.number,
        percent=formats.percent,
        tenths=formats.tenths,
        truncate_to_width=lettering.truncate_to_width,
        wrap_to_width=lettering.wrap_to_width,
    )
    app.jinja_env.globals.update(
        palette=PALETTE,
        part=parts.part,
        caption=caption,
        group_name=group_name,
        plain_group_name=plain_group_name,
        charts=charts,
        default_game=DEFAULT_GAME,
        game_screens=GAME_SCREENS,
        read_state=read_state,
        csrf_field=csrf_field,
        in_words=log.in_words,
        language=language,
        modes_of=modes_of,
        spoken_totals=log.spoken_totals,
        nonce_field=nonce_field,
    )
