"""A player's chips: a third of a pad's rendering time, and nearly always the same."""

from functools import lru_cache

from flask import get_template_attribute
from flask_babel import get_locale
from markupsafe import Markup

from companion.games.eternity.deal import Deal
from companion.web.eternity.round_form import SeatRow


def tally_chips(row: SeatRow, deal: Deal, name: str) -> Markup:
    fields = tuple((field.name, field.data) for field in (row.tricks, row.trees))
    return _chips(fields, deal, name, str(get_locale()))


@lru_cache(maxsize=2048)
def _chips(
    fields: tuple[tuple[str, int | None], ...], deal: Deal, name: str, _locale: str
) -> Markup:
    return Markup(
        get_template_attribute("eternity/_chips.html", "tally_chips")(*fields, deal, name)
    )
