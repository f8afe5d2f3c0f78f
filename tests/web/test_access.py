"""Every route, tried by every kind of visitor. A new route fails here until it is listed."""

from datetime import timedelta

import pytest

from companion.store.groups.access import secret_links
from companion.web.pages.files import jobs
from tests.support.databases import every_row
from tests.web.access_scene import routes, scene_of

HOST = {"host"}
PLAYERS = HOST | {"player"}
MEMBERS = PLAYERS | {"member who has not joined"}
WATCHERS = PLAYERS | {"watcher"}
READERS = MEMBERS | WATCHERS
ANYBODY = READERS | {"other host", "stranger"}

WHO_MAY = {
    "GET /": ANYBODY,
    "POST /": PLAYERS,  # They know the code.
    "GET /healthz": ANYBODY,
    "GET /static/<filename>": ANYBODY,
    "GET /assets/<edition>/<filename>": ANYBODY,
    "GET /new": ANYBODY,
    "POST /new": MEMBERS,  # Into this group.
    "GET /new/<game>": ANYBODY,
    "POST /new/<game>": MEMBERS,
    "GET /service-worker.js": ANYBODY,
    "GET /offline": ANYBODY,
    "GET /offline/pages": ANYBODY,  # Each gets their own.
    "GET /offline/pads/<players>/<mode>": ANYBODY,
    "POST /offline/games": MEMBERS,  # Into this group.
    "GET /found/<token>": HOST,  # They know the link.
    "POST /found/<token>": HOST,
    "GET /groups/<group_id>/history/add": MEMBERS,
    "POST /groups/<group_id>/history/add": MEMBERS,
    "POST /groups/<group_id>/tokens": HOST,
    "POST /groups/<group_id>/tokens/<device_id>/revoke": HOST,
    "POST /tables/<table_id>/ignore": PLAYERS,
    "GET /api/tables": MEMBERS | {"other host"},  # Each gets their own group's.
    "GET /api/players": MEMBERS | {"other host"},
    "POST /api/tables/<table_id>/moves": PLAYERS,
    "GET /board/<token>": HOST,  # They know the link.
    "POST /groups/<group_id>/leaderboard/link": HOST,
    "GET /groups/<group_id>/seasons": HOST,
    "POST /groups/<group_id>/seasons": HOST,
    "POST /groups/<group_id>/seasons/<season_id>/remove": HOST,
    "GET /api/leaderboard": MEMBERS | {"other host"},
    "POST /api/evenings": HOST | {"other host"},
    "POST /api/evenings/<evening_id>/sittings": HOST,
    "PATCH /api/evenings/<evening_id>": HOST,
    "POST /api/evenings/<evening_id>/adjustments": HOST,
    "DELETE /api/evenings/<evening_id>/adjustments/<adjustment_id>": HOST,
    "GET /api/evenings/<evening_id>": MEMBERS,
    "GET /groups/<group_id>/evenings": MEMBERS,
    "GET /evenings/new": ANYBODY,
    "GET /evenings/new/<game>": ANYBODY,
    "POST /evenings/new/<game>": HOST,  # Into this group.
    "GET /room/<token>": PLAYERS,
    "POST /room/<token>": PLAYERS,
    **{
        f"GET {start}{page}": who
        for start, who in (("/evenings/<evening_id>", MEMBERS), ("/wall/<token>", PLAYERS))
        for page in ("", "/stream", "/version", "/picture", "/picture.svg")
    },
    "GET /evenings/<evening_id>/wall": MEMBERS,
    "GET /evenings/<evening_id>/name": MEMBERS,
    "POST /evenings/<evening_id>/name": MEMBERS,
    "POST /evenings/<evening_id>/own-presence": MEMBERS,
    "GET /evenings/<evening_id>/sittings/<number>": MEMBERS,
    "GET /evenings/<evening_id>/invite": PLAYERS,  # They are on its list.
    **{
        f"GET /evenings/<evening_id>/{page}": HOST
        for page in ("players", "players/<player_id>", "adjustments", "call-off", "print/<paper>")
    },
    **{
        f"POST /evenings/<evening_id>/{action}": HOST
        for action in (
            "players",
            "presence",
            "sittings",
            "draw-again",
            "swap",
            "length",
            "call-off",
            "clock",
            "wall",
            "seat",  # The latecomer is somebody else.
            "spelling",  # The host's phone added the name.
            "adjustments",
            "adjustments/withdraw",
            "players/<player_id>/name",
            "players/<player_id>/table",
            "players/<player_id>/remove",
        )
    },
    "GET /how-to-play": ANYBODY,
    "GET /tables/<table_id>/chances": MEMBERS,
    "GET /watch/<token>/chances": WATCHERS,
    "GET /learn": ANYBODY,
    "GET /practice": ANYBODY,
    "GET /tables/<table_id>/rounds/<number>/review": MEMBERS,
    "GET /watch/<token>/rounds/<number>/review": WATCHERS,
    "GET /referee": ANYBODY,
    "GET /referee/bots": ANYBODY,
    "GET /referee/verdict": ANYBODY,
    "GET /join/<token>": PLAYERS,
    "POST /join/<token>": PLAYERS,
    "GET /recover/<token>": HOST,
    "POST /recover/<token>": HOST,
    "GET /groups/<group_id>": MEMBERS,
    "POST /groups/<group_id>": HOST,
    "POST /groups/<group_id>/switch": MEMBERS,
    "POST /groups/<group_id>/recovery": HOST,
    "POST /groups/<group_id>/renew": HOST,
    "POST /groups/<group_id>/devices/<device_id>/revoke": HOST,
    "GET /groups/<group_id>/delete": HOST,
    "POST /groups/<group_id>/delete": HOST,
    "GET /groups/<group_id>/history": MEMBERS,
    **{
        f"GET /groups/<group_id>/{page}/{picture}": MEMBERS
        for page in ("leaderboard", "players/<player_id>")
        for picture in ("picture", "picture.svg")
    },
    "GET /groups/<group_id>/leaderboard": MEMBERS,
    "GET /groups/<group_id>/players/<player_id>": MEMBERS,
    "POST /groups/<group_id>/players/<player_id>": HOST,
    "POST /groups/<group_id>/players/<player_id>/merge": HOST,
    "GET /groups/<group_id>/players/<player_id>/merge": HOST,
    "POST /groups/<group_id>/players/<player_id>/me": MEMBERS,
    "POST /groups/<group_id>/players/<player_id>/hide": HOST,
    "POST /groups/<group_id>/players/<player_id>/remove": HOST,
    "GET /groups/<group_id>/merge": HOST,
    "POST /groups/<group_id>/merge": HOST,
    "GET /groups/<group_id>/recovery": HOST,
    "POST /groups/<group_id>/recovery/decline": HOST,
    "GET /recover": ANYBODY,
    "POST /recover": HOST,  # They know the link.
    "GET /rescue/<token>": HOST,
    "POST /rescue/<token>": HOST,
    "GET /tables/<table_id>/seat": MEMBERS,
    "POST /tables/<table_id>/seat": MEMBERS,
    "GET /tables/<table_id>/move": HOST,
    "POST /tables/<table_id>/move": HOST,
    "GET /groups/<group_id>/files": MEMBERS,
    "GET /groups/<group_id>/export/<format>": HOST,  # The one tried is the archive.
    "GET /import": ANYBODY,
    "POST /import": HOST,  # Into this group.
    "GET /jobs/<job_id>": HOST,  # It is the host's own.
    "POST /jobs/<job_id>": HOST,
    "GET /jobs/<job_id>/file": HOST,
    "GET /tables/<table_id>/details": PLAYERS,
    "GET /tables/<table_id>/manage": PLAYERS,
    "POST /tables/<table_id>/details": PLAYERS,
    "POST /tables/<table_id>/delete": HOST,
    "GET /tables/<table_id>/result": PLAYERS,
    "POST /tables/<table_id>/result": PLAYERS,
    "GET /tables/<table_id>": MEMBERS,
    "GET /tables/<table_id>/invite": PLAYERS,
    "GET /tables/<table_id>/log": MEMBERS,
    "GET /tables/<table_id>/rules": MEMBERS,
    "GET /tables/<table_id>/picture": MEMBERS,
    "GET /tables/<table_id>/picture.svg": MEMBERS,
    "GET /tables/<table_id>/stream": MEMBERS,
    "GET /tables/<table_id>/version": MEMBERS,
    "GET /tables/<table_id>/rounds/<number>": PLAYERS,
    "GET /tables/<table_id>/rounds/<number>/replay": MEMBERS,
    "POST /tables/<table_id>/rounds/<number>": PLAYERS,
    "POST /tables/<table_id>/rounds/<number>/moves": PLAYERS,
    "POST /tables/<table_id>/rounds/<number>/take-back": PLAYERS,
    "POST /tables/<table_id>/eden/moves": PLAYERS,
    "POST /tables/<table_id>/eden/roll": PLAYERS,
    "POST /tables/<table_id>/eden/take-back": PLAYERS,
    "GET /tables/<table_id>/eden/result": PLAYERS,
    "POST /tables/<table_id>/eden/result": PLAYERS,
    "POST /tables/<table_id>/eons/moves": PLAYERS,
    "POST /tables/<table_id>/eons/together": PLAYERS,
    "POST /tables/<table_id>/eons/take-back": PLAYERS,
    "POST /tables/<table_id>/eons/result": PLAYERS,
    "GET /tables/<table_id>/eons/card": PLAYERS,
    "GET /tables/<table_id>/abandon": PLAYERS,
    "POST /tables/<table_id>/abandon": PLAYERS,
    "GET /tables/<table_id>/change": PLAYERS,
    "POST /tables/<table_id>/change": PLAYERS,
    "POST /tables/<table_id>/tiles": PLAYERS,
    "GET /tables/<table_id>/end": PLAYERS,
    "POST /tables/<table_id>/end": PLAYERS,
    "GET /tables/<table_id>/next": PLAYERS,
    "POST /tables/<table_id>/next": PLAYERS,
    "PATCH /api/tables/<table_id>": PLAYERS,
    "POST /api/tables/<table_id>/next": PLAYERS,
    "POST /tables/<table_id>/rematch": PLAYERS,
    "POST /tables/<table_id>/renew": HOST,
    "POST /tables/<table_id>/undo": HOST,  # The entry named is the host's own.
    "POST /tables/<table_id>/redo": HOST,
    "POST /api/tables/<table_id>/undo": PLAYERS,
    "POST /api/tables/<table_id>/redo": PLAYERS,
    "GET /watch/<token>": WATCHERS,
    "GET /watch/<token>/log": WATCHERS,
    "GET /watch/<token>/rules": WATCHERS,
    "GET /watch/<token>/picture": WATCHERS,
    "GET /watch/<token>/picture.svg": WATCHERS,
    "GET /watch/<token>/stream": WATCHERS,
    "GET /watch/<token>/version": WATCHERS,
    "GET /watch/<token>/rounds/<number>/replay": WATCHERS,
    "GET /welcome/<token>": HOST,  # Here the host stands for whoever has the terminal's secret.
    "POST /welcome/<token>": HOST,
    "GET /groups/<group_id>/imports/<import_id>/undo": HOST,
    "POST /groups/<group_id>/imports/<import_id>/undo": HOST,
    "GET /groups/<group_id>/devices/<device_id>/revoke": HOST,
    "GET /api/openapi.json": ANYBODY,
    "POST /api/tables": MEMBERS | {"other host"},  # Each into their own group.
    "GET /api/tables/<table_id>": READERS,
    "GET /api/tables/<table_id>/stream": READERS,
    "PUT /api/tables/<table_id>/rounds/<number>": PLAYERS,
}


CHANGE_NO_ROW = {
    "POST /",
    "POST /groups/<group_id>/switch",
    "POST /import",
    "POST /jobs/<job_id>",
    "POST /recover/<token>",
    "POST /recover",
    "POST /groups/<group_id>/recovery/decline",  # Making a link has answered it.
}


@pytest.fixture(autouse=True)
def _no_work_on_files(monkeypatch):
    monkeypatch.setattr(jobs.Job, "_run", lambda *_: None)


@pytest.fixture(autouse=True)
def _the_rescue_link_lasts_as_long_as_the_scene(monkeypatch):
    monkeypatch.setattr(secret_links, "_RESCUE_LASTS", timedelta(days=1))


def test_every_route_is_listed_and_has_a_request(app):
    assert routes(app) == set(WHO_MAY) == set(scene_of(app).requests)


@pytest.mark.parametrize("route", WHO_MAY)
def test_a_route_lets_in_whom_it_should_and_others_learn_and_change_nothing(app, route):
    scene, writes = scene_of(app), not (route.startswith("GET") or route in CHANGE_NO_ROW)
    assert set(scene.phones) == ANYBODY
    scene.restore()
    for role in scene.phones:
        response = scene.attempt(role, route)
        changed = every_row(app) != scene.rows
        if role in WHO_MAY[route]:
            assert response.status_code in (200, 201, 303), role
            assert changed or not writes, role
        else:
            assert response.status_code in (401, 403, 404), role
            assert not changed, role
        if role not in PLAYERS:
            assert not [secret for secret in scene.invitations if secret in response.text], role
        if role not in READERS:
            assert "Chlo" not in response.text, role
        if changed:
            scene.restore()


@pytest.mark.postgres
def test_every_route_works_for_the_host_on_either_database(app):
    scene, statuses = scene_of(app), {}
    scene.restore()
    for route in WHO_MAY:
        statuses[route] = scene.attempt("host", route).status_code
        if not route.startswith("GET"):
            scene.restore()
    assert {route: status for route, status in statuses.items() if status > 303} == {}
