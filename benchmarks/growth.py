"""Time what grows with a group: a long rematch chain, and a leaderboard of many players.

Each is timed inside Flask, at one size and at ten times it.
"""

import io
import re
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from flask import Flask
from flask.testing import FlaskClient

from benchmarks.histories import ROUNDS
from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.server.serving import tune_garbage_collector
from companion.store.tokens import new_token
from companion.web.app import create_app

TURNS = 15
requests = map(str, count())


def timed(action: Callable[[], object]) -> float:
    """Return the action's median time in milliseconds."""

    def once() -> float:
        started = perf_counter()
        action()
        return (perf_counter() - started) * 1e3

    return median(once() for _ in range(TURNS))


def form_poster(phone: FlaskClient, page: str) -> Callable[..., None]:
    """Load the page, and return a function that posts forms with its CSRF token."""
    token = re.search(r'name="csrf_token" value="(.*?)"', phone.get(page).text)[1]

    def post(path: str, **fields: object) -> None:
        assert phone.post(path, data=fields | {"csrf_token": token}).status_code == 303

    return post


def rematches(app: Flask, games: int) -> None:
    """Play a chain of this many rematches, and print the times to join it and renew its links."""
    host = app.test_client()
    first = table = host.post("/api/tables", json={"players": list("ABCD")}).json
    host.set_cookie("companion_phone", first["token"])

    def ask(method: str, path: str, **body: object) -> dict:
        answer = host.open(
            f"/api/tables/{table['id']}{path}",
            method=method,
            json=body | {"request": next(requests)},
            headers={"Authorization": f"Bearer {first['token']}"},
        )
        assert answer.status_code < 300, answer.text
        return answer.json

    saves, seats = [], [{"seat": seat, **tally._asdict()} for seat, tally in enumerate(ROUNDS[0])]
    for _ in range(games):
        started = perf_counter()
        ask("PUT", "/rounds/1", seats=seats)
        saves.append((perf_counter() - started) * 1e3)
        ask("PATCH", "", ended=True)
        table = ask("POST", "/next")

    link = urlsplit(first["join_url"]).path
    phones = [form_poster(app.test_client(), link) for _ in range(TURNS)]
    joining = timed(lambda: phones.pop()(link, seat=1))
    group = re.search(r"/groups/\w+", host.get("/").text)[0]
    post = form_poster(host, group)
    renewing, save = timed(lambda: post(f"{group}/renew")), median(saves)
    print(
        f"{games} rematches: a save {save:.0f} ms, joining by the first link {joining / save:.1f} "
        f"saves, renewing the group's links {renewing / save:.1f} saves"
    )


def leaderboard(app: Flask, players: int) -> None:
    """Print the time and size of the leaderboard for this many players, each with two games."""
    rows = [
        f"{turn}-{table},2026-01-0{turn},Player {(table * 5 + seat * turn) % players},{seat}"
        for turn in (1, 2)
        for table in range(players // 5)
        for seat in range(5)
    ]
    sheet, token = "\n".join(["match,date,player,total", *rows]).encode(), new_token()
    with app.app_context():
        contents = formats.read(io.BytesIO(sheet), Remarks())
        url = (
            f"/groups/{importing.import_as_new_group(contents, None, lambda _: None, token)[0].id}"
        )
    (host := app.test_client()).set_cookie("companion_phone", token)
    page = host.get(f"{url}/leaderboard").text
    assert "Player 1" in page
    took = timed(lambda: host.get(f"{url}/leaderboard"))
    print(f"{players} players: the leaderboard {took:.0f} ms, {len(page.encode()) / 1e3:.0f} kB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        tune_garbage_collector()  # As the server does.
        for games in (50, 500):
            rematches(app, games)
        for players in (50, 500, 5_000):
            leaderboard(app, players)
