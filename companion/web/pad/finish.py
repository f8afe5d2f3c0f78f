"""The end of a game: the players' ranking, the podium, and a picture of the result."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Response

from companion.exchange import bgstats
from companion.exchange.past_game import PastGame
from companion.games.game import Standings
from companion.games.refusal import Refusal
from companion.store.db.models import Status
from companion.store.groups.access.visits import Visit
from companion.web.http.visits import visit_of
from companion.web.pad.rendering import render_table
from companion.web.pad.snapshot import read_pad

pages = Blueprint("finish", __name__)
_PODIUM_PLACES = 5


class Placed(NamedTuple):
    name: str
    total: float | None
    rank: int
    won: bool


@pages.app_template_global()
def ranking(names: Sequence[str], standings: Standings) -> list[tuple[int, Placed]]:
    """Return each seat with its player's name, total and rank, the best first."""
    rows = zip(names, standings.totals, standings.ranks, strict=True)
    placed = [Placed(*row, seat in standings.winners) for seat, row in enumerate(rows)]
    return sorted(enumerate(placed), key=lambda row: row[1].rank)


@pages.app_template_global()
def podium(names: Sequence[str], standings: Standings) -> list[tuple[int, Placed]]:
    """Return the best seats in podium order, from left to right, with the winner in the middle."""
    best = ranking(names, standings)[:_PODIUM_PLACES]
    return best[1::2][::-1] + best[::2]


@pages.app_template_global()
def bgstats_link(game: PastGame) -> str:
    return bgstats.send_link(game)


@pages.get("/tables/<table_id>/picture")
@pages.get("/watch/<token>/picture")
def picture(**address: str) -> str:
    """Show the page with the picture of a finished game's result."""
    return _render("pad/finish/picture.html", visit_of(**address))


@pages.get("/tables/<table_id>/picture.svg")
@pages.get("/watch/<token>/picture.svg")
def drawing(**address: str) -> Response:
    """Send the picture of a finished game's result, as SVG."""
    svg = _render("pad/finish/picture.svg", visit_of(**address))
    return Response(svg, mimetype="image/svg+xml")


def _render(template: str, visit: Visit) -> str:
    """Render a template for the visited table, or refuse if its game is not finished."""
    if visit.table.status != Status.FINISHED:
        raise Refusal("not_finished")
    return render_table(template, read_pad(visit))
