"""An evening with several tables, run through the API by a group's host."""

from uuid import uuid4

from tests.support.scripts import bearer, whole
from tests.support.worked_games import NAMES

CLUB = [*NAMES, "Emi", "Finn", "Gus", "Hana", "Ivo", "Jun", "Kim", "Lou", "Max", "Noor"]

# By the number of players. The first seat wins, and the others follow in order.
ROUNDS = {
    3: [(4, 4), (3, 3), (3, 0)],
    4: [(4, 4), (3, 3), (2, 1), (1, 0)],
    5: [(3, 3), (2, 2), (1, 1), (0, 0), (2, 0)],
}


class Evening:
    token = None

    def __init__(self, host, players=CLUB[:8], sittings=2, **more):
        self.host = host
        body = {"name": "Thursday", "players": players, "sittings": sittings, "seed": 1} | more
        self.started = self.call("POST", "/api/evenings", body)
        if self.started.status_code == 201:
            self.links = self.started.json
            self.page = f"/evenings/{self.links['id']}"

    @classmethod
    def at(cls, host, page, links=None):
        """One that has already been started."""
        evening = cls.__new__(cls)
        evening.host, evening.page, evening.links = host, page, links
        return evening

    def call(self, method, path, body=None):
        body = None if method == "GET" else {"request": uuid4().hex} | (body or {})
        sent = {
            "json": body,
            "headers": bearer(self.token or self.host.token),
            "base_url": self.host.site,
        }
        return self.host.client.open(path, method=method, **sent)

    def draw(self, **body):
        return self.call("POST", f"/api{self.page}/sittings", body)

    @property
    def state(self):
        return self.call("GET", f"/api{self.page}").json

    @property
    def tables(self):
        return self.state["sittings"][-1]["tables"]

    @property
    def seating(self):
        return [table["players"] for table in self.tables]

    @property
    def scores(self):
        return {each["name"]: each["score"] for each in self.state["standings"]}

    def play(self, table, rounds=(1, 2, 3)):
        seats = whole(ROUNDS[len(table["players"])])
        for number in rounds:
            saved = self.call("PUT", f"/api/tables/{table['id']}/rounds/{number}", {"seats": seats})
            assert saved.status_code == 200, saved.text

    def play_sitting(self):
        assert self.draw().status_code == 201
        for table in self.tables:
            self.play(table)
        return self
