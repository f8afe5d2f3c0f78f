"""Every route, tried by every kind of visitor. A new route fails here until it is listed."""

import re

import pytest

from companion.web.files.jobs import Job
from tests.databases import every_row
from tests.web.phones import Phone
from tests.web.scripts import bearer, seat
from tests.worked_games import CLASSIC

HOST = {"host"}
MEMBERS = HOST | {"player"}
READERS = MEMBERS | {"watcher"}
ANYBODY = READERS | {"other host", "stranger"}

WHO_MAY = {
    "GET /": ANYBODY,
    "POST /": MEMBERS,  # They know the code.
    "GET /healthz": ANYBODY,
    "GET /static/<filename>": ANYBODY,
    "GET /new": ANYBODY,
    "POST /new": MEMBERS,  # Into this group.
    "GET /new/<game>": ANYBODY,
    "POST /new/<game>": MEMBERS,
    "GET /referee": ANYBODY,
    "GET /referee/bots": ANYBODY,
    "GET /referee/verdict": ANYBODY,
    "GET /join/<token>": MEMBERS,
    "POST /join/<token>": MEMBERS,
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
    "GET /groups/<group_id>/leaderboard": MEMBERS,
    "GET /groups/<group_id>/players/<player_id>": MEMBERS,
    "POST /groups/<group_id>/players/<player_id>": HOST,
    "POST /groups/<group_id>/players/<player_id>/merge": HOST,
    "GET /groups/<group_id>/files": MEMBERS,
    "GET /groups/<group_id>/export/<format>": HOST,  # The one tried is the archive.
    "GET /import": ANYBODY,
    "POST /import": HOST,  # Into this group.
    "GET /jobs/<job_id>": HOST,  # It is the host's own.
    "POST /jobs/<job_id>": HOST,
    "GET /jobs/<job_id>/file": HOST,
    "GET /tables/<table_id>/details": MEMBERS,
    "POST /tables/<table_id>/details": MEMBERS,
    "POST /tables/<table_id>/delete": HOST,
    "GET /tables/<table_id>/result": MEMBERS,
    "POST /tables/<table_id>/result": MEMBERS,
    "GET /tables/<table_id>": MEMBERS,
    "GET /tables/<table_id>/invite": MEMBERS,
    "GET /tables/<table_id>/log": MEMBERS,
    "GET /tables/<table_id>/rules": MEMBERS,
    "GET /tables/<table_id>/picture": MEMBERS,
    "GET /tables/<table_id>/picture.svg": MEMBERS,
    "GET /tables/<table_id>/stream": MEMBERS,
    "GET /tables/<table_id>/version": MEMBERS,
    "GET /tables/<table_id>/rounds/<number>": MEMBERS,
    "GET /tables/<table_id>/rounds/<number>/replay": MEMBERS,
    "POST /tables/<table_id>/rounds/<number>": MEMBERS,
    "POST /tables/<table_id>/rounds/<number>/moves": MEMBERS,
    "POST /tables/<table_id>/rounds/<number>/take-back": MEMBERS,
    "POST /tables/<table_id>/eden/moves": MEMBERS,
    "POST /tables/<table_id>/eden/roll": MEMBERS,
    "POST /tables/<table_id>/eden/take-back": MEMBERS,
    "GET /tables/<table_id>/eden/result": MEMBERS,
    "POST /tables/<table_id>/eden/result": MEMBERS,
    "POST /tables/<table_id>/eons/moves": MEMBERS,
    "POST /tables/<table_id>/eons/together": MEMBERS,
    "POST /tables/<table_id>/eons/take-back": MEMBERS,
    "POST /tables/<table_id>/eons/result": MEMBERS,
    "GET /tables/<table_id>/eons/card": MEMBERS,
    "POST /tables/<table_id>/abandon": MEMBERS,
    "POST /tables/<table_id>/rematch": MEMBERS,
    "POST /tables/<table_id>/renew": HOST,
    "POST /tables/<table_id>/undo": HOST,  # The entry named is the host's own.
    "GET /watch/<token>": READERS,
    "GET /watch/<token>/log": READERS,
    "GET /watch/<token>/rules": READERS,
    "GET /watch/<token>/picture": READERS,
    "GET /watch/<token>/picture.svg": READERS,
    "GET /watch/<token>/stream": READERS,
    "GET /watch/<token>/version": READERS,
    "GET /watch/<token>/rounds/<number>/replay": READERS,
    "POST /api/tables": MEMBERS | {"other host"},  # Each into their own group.
    "GET /api/tables/<table_id>": READERS,
    "GET /api/tables/<table_id>/stream": READERS,
    "PUT /api/tables/<table_id>/rounds/<number>": MEMBERS,
}


def routes(app):
    for rule in app.url_map.iter_rules():
        pattern = re.sub(r"<[^>]*:", "<", rule.rule)
        yield from (f"{method} {pattern}" for method in rule.methods - {"HEAD", "OPTIONS"})


class Scene:
    """One table, and five visitors. Ids are no secret, so all of them know those."""

    def __init__(self, app):
        host = Phone(app).start().play(CLASSIC[:1])
        player = Phone(app).join(host, "Ben")
        self.phones = {
            "stranger": Phone(app),
            "other host": Phone(app).start(["Kim", "Lou"]),
            "watcher": Phone(app),
            "player": player,
            "host": host,
        }
        self.fields = host.follow("Correct round 1").form_of("Save")[1]
        [self.code] = host.follow("Invite").texts(".code")
        self.secrets = {kind: last_part(host.link(kind)) for kind in ("join", "watch")}
        self.values = {"table_id": last_part(host.table), "number": 1, "filename": "art.svg"}
        host.open("/").follow("Group").tap("Make a recovery link")
        self.secrets["recover"] = last_part(host.texts(".link")[0])
        *_, group_id, _, device_id, _ = host.form_of("Revoke")[0].split("/")
        self.values |= {"group_id": group_id, "device_id": device_id, "format": "archive"}
        self.values["game"] = "eternity"
        self.values["player_id"] = last_part(host.follow("Ben").path)
        with app.app_context():
            token = host.token
            job = Job.new(token, group_id=group_id, task="export", format="archive")
            job.file.write_text("Chloé", "utf-8")
        self.values["job_id"] = job.id

    def attempt(self, role, route):
        (method, pattern), phone = route.split(), self.phones[role]
        fields = self.fields | phone.open("/").form_of("Join")[1]
        fields |= {"code": self.code if role in MEMBERS else "GUESS2", "seat": 2, "sequence": 1}
        fields |= {"group": self.values["group_id"], "names-0": "A", "names-1": "B"}
        fields |= {"position": 1, "do": "board", "suit": "sea", "was": "null"}
        fields |= {"into": self.values["player_id"], "day": "2026-03-14", "day_was": "2026-03-14"}

        kind = pattern.split("/")[1]
        knows = {"host": self.secrets, "player": ("join", "watch")}.get(role, ())
        best_guess = self.secrets["watch"] if role == "watcher" else "x" * 24
        values = self.values | {"token": self.secrets[kind] if kind in knows else best_guess}
        path = pattern.replace("<", "{").replace(">", "}").format(**values)
        if kind != "api":
            body = {"data": fields if method == "POST" else None}
        else:
            own = phone.token
            json = {"players": ["A", "B"], "request": role, "seats": [seat(0, 4, 3, was=(4, 4))]}
            body = {"json": json, "headers": bearer(best_guess if role == "watcher" else own)}
        return phone.client.open(path, method=method, base_url=phone.site, **body)


def last_part(url):
    return url.rpartition("/")[2]


def test_every_route_is_listed(app):
    assert set(routes(app)) == set(WHO_MAY)


@pytest.mark.parametrize("route", WHO_MAY)
def test_a_route_lets_in_whom_it_should_and_others_learn_and_change_nothing(app, route):
    scene = Scene(app)
    for role in scene.phones:
        before, response = every_row(app), scene.attempt(role, route)
        if role in WHO_MAY[route]:
            assert response.status_code in (200, 201, 302, 303, 422), role
        else:
            assert response.status_code in (401, 403, 404), role
            assert every_row(app) == before, role
        if role not in MEMBERS:
            assert scene.code not in response.text
            assert scene.secrets["join"] not in response.text
        if role not in READERS:
            assert "Chlo" not in response.text
