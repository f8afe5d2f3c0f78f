"""Compare the cost of an entry in a game at its length limit and in a game of the usual length."""

import io
import json
import tempfile
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from flask import Flask

from companion.exchange import formats, importing
from companion.exchange.contents import Remarks
from companion.games.game import Change
from companion.store.db.models import Kind, Table
from companion.store.db.notifications import Follower
from companion.store.db.session import db, writing
from companion.store.groups.access import roles
from companion.store.ledger.entries import recording
from companion.web.app import create_app
from companion.web.pad.updates import pads_for

TURNS = 200
requests = map(str, count())


class Game:
    """A table whose entries are written straight to the ledger, in one commit."""

    def __init__(self, app: Flask, game: str, options: dict, entries: list[list[Change]]) -> None:
        self.app, self.client = app, app.test_client()
        body = {"game": game, "players": list("ABCD"), "options": options}
        made = self.client.post("/api/tables", json=body).json
        self.id, self.token, self.size = made["id"], made["token"], len(entries)
        self.client.set_cookie("companion_phone", self.token)
        with app.app_context(), writing():
            table, device = db.session.get(Table, self.id), roles.require_member(self.token)
            for changes in entries:
                recording.write(table, device, next(requests), self.kind, lambda _, c=changes: c)
            self.follower = Follower(self.id, device.id, "en")
        page = self.client.get(f"/tables/{self.id}").text
        self.csrf = page.partition('name="csrf_token" value="')[2].partition('"')[0]

    def post(self, path: str, fields: dict) -> None:
        fields |= {"csrf_token": self.csrf, "nonce": next(requests)}
        answer = self.client.post(f"/tables/{self.id}/{path}", data=fields)
        assert answer.status_code == 303, answer.text

    def push(self, _turn: int) -> None:
        """Render the pad as the server would for an open stream."""
        assert pads_for(self.app, self.id, [self.follower])[1]

    def import_archive(self) -> float:
        """Preview an import of the group's archive, and return the seconds for each megabyte."""
        with self.app.app_context():
            archive = b"".join(formats.export(roles.require_member(self.token).group, "archive"))
            started = perf_counter()
            importing.preview(formats.read(io.BytesIO(archive), Remarks()), None, lambda _: None)
            return (perf_counter() - started) / len(archive) * 1e6


class Race(Game):
    """An Eternity race in which nobody ever scores, and each round was corrected once."""

    kind = Kind.PAD

    def __init__(self, app: Flask, rounds: int) -> None:
        entries, self.rounds = [], rounds
        for number in range(1, rounds + 1):
            cells = [f"round/{number}/seat/{seat}" for seat in range(4)]
            tallies = [{"tricks": won, "trees": 0} for won in (4, 3, 2, 1)]
            entries.append(
                [Change(cell, None, tally) for cell, tally in zip(cells, tallies, strict=True)]
            )
            entries.append([Change(cells[3], tallies[3], {"tricks": 1, "trees": 2})])
        super().__init__(app, "eternity", {"target": 999}, entries)

    def save(self, turn: int) -> None:
        rows = {f"seats-{seat}-was": "" for seat in range(4)}
        row = {
            "seats-3-tricks": 1,
            "seats-3-trees": 3 - turn % 2,
            "seats-3-was": f"1,{2 + turn % 2}",
        }
        self.post(f"rounds/{self.rounds}", rows | row)

    def look_for_a_close_call(self) -> None:
        self.post("end", {"ended": "y"})
        times = {page: [] for page in ("", "/chances")}
        for page in [*times] * 9:
            started = perf_counter()
            assert self.client.get(f"/tables/{self.id}{page}").status_code == 200
            times[page].append((perf_counter() - started) * 1e3)
        pad, call = map(median, times.values())
        print(f"Its closest call: {call:.0f} ms, or {call / pad:.1f} times its finished pad")


class Eons(Game):
    kind = Kind.MOVE

    def __init__(self, app: Flask, moves: int) -> None:
        made = [{"do": "begin", "seat": 0, "clock": 12}, *map(self.move, range(moves - 1))]
        super().__init__(
            app, "eons", {}, [[Change(f"move/{n}", None, m)] for n, m in enumerate(made, 1)]
        )

    def move(self, turn: int) -> dict:
        return {"do": "limit", "cubes": 10 + turn % 2}

    def save(self, turn: int) -> None:
        self.post(
            "eons/moves", {"position": self.size + 1 + turn, "move": json.dumps(self.move(turn))}
        )


def compare(name: str, usual: Game, long: Game) -> None:
    times = {(game, step): [] for game in (usual, long) for step in ("save", "push")}
    for turn in range(TURNS):
        for (game, step), taken in times.items():
            started = perf_counter()
            getattr(game, step)(turn)
            taken.append(perf_counter() - started)
    for step in ("save", "push"):
        short, slow = (median(times[game, step]) * 1e3 for game in (usual, long))
        worst = max(times[long, step]) * 1e3
        print(f"{name}, {step}: {short:.1f} and {slow:.1f} ms, at worst {worst:.0f} ms")
        print(f"  {slow / short:.1f} times")
    short, slow = usual.import_archive(), long.import_archive()
    print(
        f"{name}, reading its archive: {short:.2f} and {slow:.2f} s a MB ({slow / short:.1f} times)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        compare("10 and 1,000 rounds", Race(app, 10), race := Race(app, 1000))
        race.look_for_a_close_call()
        compare("200 and 20,000 moves", Eons(app, 200 - TURNS // 2), Eons(app, 20_000 - TURNS))
