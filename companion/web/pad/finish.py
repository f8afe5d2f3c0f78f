"""The end of a game as a scene and as a picture, with the players in their places."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

from flask import Blueprint, Response

from companion.exchange import bgstats
from companion.exchange.past_game import PastGame
from companion.games.game import Standings
from companion.games.refusal import Refusal
from companion.store.db.models import Status
from companion.store.groups.access.visits import Visit
from companion.web.http.visits import visit_of
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_table

pages = Blueprint("finish", __name__)
_PODIUM_PLACES = 5


class Placed(NamedTuple):
    name: str
    total: float | None
    rank: int
    won: bool


@pages.app_template_global()
def ranking(names: Sequence[str], standings: Standings) -> list[tuple[int, Placed]]:
    """Each seat, the best first."""
    rows = zip(names, standings.totals, standings.ranks, strict=True)
    placed = [Placed(*row, seat in standings.winners) for seat, row in enumerate(rows)]
    return sorted(enumerate(placed), key=lambda row: row[1].rank)


@pages.app_template_global()
def podium(names: Sequence[str], standings: Standings) -> list[tuple[int, Placed]]:
    """From left to right, with the best in the middle."""
    best = ranking(names, standings)[:_PODIUM_PLACES]
    return best[1::2][::-1] + best[::2]


@pages.app_template_global()
def bgstats_link(game: PastGame) -> str:
    return bgstats.send_link(game)


@pages.app_template_filter()
def fitted(text: str, ems: float) -> str:
    """Cut to about that width, as SVG cannot do by itself. XML cannot hold U+FFFE or U+FFFF."""
    kept = ""
    for letter in text:
        wide = east_asian_width(letter) in "WF" or letter in "MW@"
        ems -= 1 if wide else 0.75 if letter.isupper() or letter in "mw" else 0.55
        if ems < 0:
            return f"{kept[:-1]}…"
        kept += "" if letter in "\ufffe\uffff" else letter
    return kept


@pages.get("/tables/<table_id>/picture")
@pages.get("/watch/<token>/picture")
def picture(**address: str) -> str:
    return _render("pad/finish/picture.html", visit_of(**address))


@pages.get("/tables/<table_id>/picture.svg")
@pages.get("/watch/<token>/picture.svg")
def drawing(**address: str) -> Response:
    svg = _render("pad/finish/picture.svg", visit_of(**address))
    return Response(svg, mimetype="image/svg+xml")


def _render(template: str, visit: Visit) -> str:
    if visit.table.status != Status.FINISHED:
        raise Refusal("not_finished")
    return render_table(template, read_table(visit))
