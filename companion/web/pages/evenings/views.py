"""What an evening shows: on a phone, on the wall, and as a picture."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for

from companion.games.game import Standings
from companion.games.refusal import Refusal
from companion.store.evenings import access, evening_state, evenings
from companion.store.evenings.access import Visit
from companion.store.groups.access.roles import require_member
from companion.web.http import filters, links, phone
from companion.web.http.stream import open_stream

pages = Blueprint("evenings", __name__)


def visit_of(evening_id: str = "", token: str = "") -> Visit:
    """By this phone's cookie, or by the wall's link."""
    return access.watch(token) if token else access.visit(phone.token(), evening_id)


def render(template: str, visit: Visit, **context: Any) -> str:
    evening, seen = visit.evening, evening_state.read(visit.evening)
    address: dict[str, Any] = (
        {"evening_id": evening.id} if visit.device else {"token": evening.watch_token}
    )
    ranked = [standing for standing in seen.standings if standing.games]
    scores = tuple(round(float(standing.score), 2) for standing in ranked)
    return render_template(
        f"pages/evenings/{template}",
        evening=evening,
        state=seen,
        device=visit.device,
        me=visit.device and visit.device.player_id,
        hosts=visit.hosts,
        at=lambda endpoint: url_for(endpoint, **address),
        # As a game has them, for the winners' scene.
        names=[seen.names[standing.player] for standing in ranked],
        standings=Standings(scores, tuple(standing.rank for standing in ranked), seen.finished),
        **context,
    )


def invitation(visit: Visit) -> dict[str, Any]:
    """Only for a host: the wall's own link must not let anybody in."""
    if not (visit.hosts and visit.evening.code):
        return {}
    join_url = links.shared_link("arriving.join", visit.evening.join_token)
    return {
        "join_url": join_url,
        "qr": links.phones_can_reach(join_url) and links.qr_svg(join_url),
        "site_url": links.site_url(),
        "watch_url": links.shared_link("evenings.wall", visit.evening.watch_token),
    }


@pages.get("/groups/<group_id>/evenings")
def every_evening(group_id: str) -> str:
    device, page, a_page = (
        require_member(phone.token(), group_id),
        filters.page(),
        filters.GAMES_A_PAGE,
    )
    found = evenings.latest(group_id, a_page + 1, (page - 1) * a_page)
    return render_template(
        "pages/evenings/list.html",
        device=device,
        evenings=found[:a_page],
        more=len(found) > a_page,
        page=page,
    )


@pages.get("/evenings/<evening_id>")
def show(evening_id: str) -> str:
    return render("show.html", visit_of(evening_id))


@pages.get("/evenings/<evening_id>/wall")
@pages.get("/wall/<token>")
def wall(**address: str) -> str:
    visit = visit_of(**address)
    return render("wall.html", visit, **invitation(visit))


@pages.get("/evenings/<evening_id>/stream")
@pages.get("/wall/<token>/stream")
def stream(**address: str) -> Response:
    visit = visit_of(**address)
    return open_stream(visit.evening, visit.credential)


@pages.get("/evenings/<evening_id>/version")
@pages.get("/wall/<token>/version")
def version(**address: str) -> dict[str, Any]:
    """With this phone's pad in the latest sitting, for one that may be on another."""
    visit = visit_of(**address)
    own = visit.device and evening_state.table_of(visit.evening, visit.device.player_id)
    return {"version": visit.evening.version, "pad": own and url_for("tables.pad", table_id=own)}


@pages.get("/evenings/<evening_id>/picture")
@pages.get("/wall/<token>/picture")
def picture(**address: str) -> str:
    return render("picture.html", _finished(visit_of(**address)))


@pages.get("/evenings/<evening_id>/picture.svg")
@pages.get("/wall/<token>/picture.svg")
def drawing(**address: str) -> Response:
    return Response(render("picture.svg", _finished(visit_of(**address))), mimetype="image/svg+xml")


def _finished(visit: Visit) -> Visit:
    if not evening_state.read(visit.evening).finished:
        raise Refusal("evening_not_over")
    return visit
