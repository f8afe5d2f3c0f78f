"""Compare a group of 1,000 games with one of 10,000: python -m benchmarks.histories

Each has a SQLite database of its own. Pages are timed inside Flask, without a network, so that
no fixed overhead hides a difference.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from companion.referee import deal, play_round
from companion.store.dates import Period
from companion.store.groups import devices, groups, seasons
from companion.store.tokens import new_token
from companion.web.app import create_app

SIZES = (1_000, 10_000)
TURNS = 200
FIRST_DAY, DAYS = date(2015, 1, 1), 3650
"""Both groups span the same years, so a season of the larger holds ten times as many games."""

PLAYERS = ["Ana", "Ben", "Chloé", "Dev", "Eve", "Finn", "Gus", "Hana"]
ROUNDS = [play_round(deal(4, seed), seed, bot="steady").tallies for seed in range(200)]


def write_sheet(path: Path, games: int) -> None:
    random, rows = Random(games), ["match,date,round,player,tricks,trees"]
    for match in range(games):
        day, names = FIRST_DAY + timedelta(match * DAYS // games), random.sample(PLAYERS, 4)
        for number in (1, 2, 3):
            seats = zip(names, random.choice(ROUNDS), strict=True)
            rows += [f"{match},{day},{number},{name},{t.tricks},{t.trees}" for name, t in seats]
    path.write_text("\n".join(rows), "utf-8")


def start_import(folder: Path, sheet: Path, group: str) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "companion", "import", str(sheet), "--group", group]
    settings = os.environ | {"COMPANION_DATA": str(folder)}
    return subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


class Club:
    """An imported group, and its host's phone."""

    def __init__(self, folder: Path, games: int) -> None:
        self.folder, self.sheet = folder / str(games), folder / f"{games}.csv"
        write_sheet(self.sheet, games)
        started = time.perf_counter()
        _, status, usage = os.wait4(start_import(self.folder, self.sheet, "Club").pid, 0)
        assert status == 0
        self.import_seconds, self.import_mb = time.perf_counter() - started, usage.ru_maxrss / 1024

        app, token = create_app(self.folder), new_token()
        with app.app_context():
            group = devices.make_host(groups.find("Club"), token).group
            self.url, self.player = f"/groups/{group.id}", group.players[0].id
            self.past = seasons.add(
                group.id, "Past", Period(date(2020, 1, 1), date(2020, 12, 31))
            ).id
            self.now = seasons.add(group.id, "Now", Period(date(2024, 1, 1), date(2200, 1, 1))).id
        self.client, self.headers = app.test_client(), {"Authorization": f"Bearer {token}"}
        self.client.set_cookie("companion_phone", token)
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    def timed(self, what: str, path: str, method: str = "GET", body: object = None):
        """Make a request, record its time under the label `what`, and return the response."""
        started = time.perf_counter()
        response = self.client.open(path, method=method, json=body, headers=self.headers)
        self.times[what].append(1000 * (time.perf_counter() - started))
        assert response.status_code < 300, response.text
        assert 'id="waiting"' not in response.text
        return response

    def play(
        self, saving: str = "Saving a round", finishing: str = "Saving the last round"
    ) -> None:
        table = self.timed("Starting", "/api/tables", "POST", {"players": PLAYERS[:4]}).json["id"]
        for number, tallies in enumerate(ROUNDS[:3], 1):
            seats = [{"seat": seat, **tally._asdict()} for seat, tally in enumerate(tallies)]
            url, body = (
                f"/api/tables/{table}/rounds/{number}",
                {"request": uuid4().hex, "seats": seats},
            )
            self.timed(saving if number < 3 else finishing, url, "PUT", body)
            if number == 1:
                self.timed("The pad", f"/tables/{table}")
        self.timed("The finish", f"/tables/{table}")

    def look_back(self) -> None:
        self.timed("History, first page", f"{self.url}/history")
        self.timed("Leaderboard, after a game", f"{self.url}/leaderboard")
        self.timed("Leaderboard, again", f"{self.url}/leaderboard")
        self.timed("A finished season", f"{self.url}/leaderboard?season={self.past}")
        self.timed("The season under way", f"{self.url}/leaderboard?season={self.now}")
        self.timed("A player's page", f"{self.url}/players/{self.player}")

    def ask_for(self, since: date, until: date) -> None:
        self.timed("Dates never asked before", f"{self.url}/leaderboard?from={since}&to={until}")


def main(folder: Path) -> None:
    small, large = clubs = [Club(folder, games) for games in SIZES]
    for _ in range(TURNS):
        for club in clubs:
            club.play()
            club.look_back()

    random = Random(1)
    for _ in range(TURNS // 4):
        days = sorted(FIRST_DAY + timedelta(random.randrange(DAYS)) for _ in range(2))
        for club in clubs:
            club.ask_for(*days)

    pad = median(large.times["The pad"])
    print(f"{'Median, ms':28}{SIZES[0]:8}{SIZES[1]:8}   ratio   to the pad")
    for what, times in small.times.items():
        less, more = median(times), median(large.times[what])
        print(f"{what:28}{less:8.2f}{more:8.2f}{more / less:8.2f}{more / pad:8.1f}")
    for club in clubs:
        size = club.sheet.stat().st_size / 1e6
        print(f"Import of {size:.1f} MB: {club.import_seconds:.1f} s, {club.import_mb:.0f} MB")

    importing = start_import(large.folder, large.sheet, "Another")
    while importing.poll() is None:
        large.play("During an import", "During an import")
        time.sleep(0.1)
    assert importing.returncode == 0
    waits = sorted(large.times["During an import"])
    print(
        f"Saving a round during the larger import: median {median(waits):.1f} ms, "
        f"99th percentile {waits[len(waits) * 99 // 100]:.0f} ms, worst {waits[-1]:.0f} ms"
    )


if __name__ == "__main__":
    os.environ.pop("COMPANION_DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
