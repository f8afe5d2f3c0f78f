"""A script that uses the JSON API."""

from uuid import uuid4

from tests.support.worked_games import NAMES


class Script:
    def __init__(self, app, players=NAMES, game="eternity", **options):
        self.client = app.test_client()
        body = {"game": game, "players": players, "options": options}
        self.table = self.client.post("/api/tables", json=body).json
        self.url = f"/api/tables/{self.table['id']}"
        self.headers = bearer(self.table["token"])

    def put(self, number, seats, **body):
        body = {"request": str(uuid4()), "seats": seats} | body
        return self.client.put(f"{self.url}/rounds/{number}", json=body, headers=self.headers)

    def patch(self, **body):
        body = {"request": str(uuid4())} | body
        return self.client.patch(self.url, json=body, headers=self.headers)

    def post(self, action, **body):
        body = {"request": str(uuid4())} | body
        return self.client.post(f"{self.url}/{action}", json=body, headers=self.headers)

    def play(self, rounds):
        for number, tallies in enumerate(rounds, 1):
            assert self.put(number, whole(tallies)).status_code == 200
        return self.state

    @property
    def state(self):
        return self.client.get(self.url, headers=self.headers).json


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def seat(number, tricks, trees, was=None):
    row = {"seat": number, "tricks": tricks, "trees": trees}
    return row | ({"was": {"tricks": was[0], "trees": was[1]}} if was else {})


def whole(tallies):
    return [seat(number, *tally) for number, tally in enumerate(tallies)]


def refusal(response):
    assert response.json["error"]["message"]
    return response.status_code, response.json["error"]["code"]
