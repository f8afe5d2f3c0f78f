"""Time the draws for 100 players, and another table's saves meanwhile, as multiples of a save.

Everything runs inside Flask, without a network.
"""

import tempfile
import threading
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from uuid import uuid4

from benchmarks.histories import ROUNDS
from companion.games.evening.draw import PLAYERS, SITTINGS
from companion.web.app import create_app


class Host:
    def __init__(self, app) -> None:
        self.client = app.test_client()
        table = self.client.post("/api/tables", json={"players": list("ABCD")}).json
        self.table, self.headers = table["id"], {"Authorization": f"Bearer {table['token']}"}

    def ask(self, method: str, path: str, **body: object) -> tuple[dict, float]:
        """Make an API request, and return its JSON and how many milliseconds it took."""
        started, body = perf_counter(), body | {"request": uuid4().hex}
        answer = self.client.open(f"/api{path}", method=method, json=body, headers=self.headers)
        assert answer.status_code < 300, answer.text
        return answer.json, (perf_counter() - started) * 1e3

    def save_until(self, done: threading.Event, waits: list[float]) -> None:
        was = self.client.get(f"/api/tables/{self.table}", headers=self.headers).json["rounds"]
        trees = was[0]["trees"][0] if was else None
        while not done.is_set():
            seen = None if trees is None else {"tricks": 2, "trees": trees}
            seat = {"seat": 0, "tricks": 2, "trees": (trees := int(not trees)), "was": seen}
            waits.append(self.ask("PUT", f"/tables/{self.table}/rounds/1", seats=[seat])[1])
            sleep(0.02)


def while_saving(other: Host, action) -> tuple[object, list[float]]:
    """Run the action while the other host keeps saving. Return its result and the saves' times."""
    done, waits = threading.Event(), []
    (saver := threading.Thread(target=other.save_until, args=(done, waits))).start()
    outcome = action()
    done.set()
    saver.join()
    return outcome, waits


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        host, other, draws, during = Host(app), Host(app), [], []
        save = median(while_saving(other, lambda: sleep(2))[1])
        names = [f"Player {number}" for number in range(PLAYERS[-1])]
        made, _ = host.ask("POST", "/evenings", name="Hall", players=names, sittings=SITTINGS[-1])
        seats = [{"seat": seat, **tally._asdict()} for seat, tally in enumerate(ROUNDS[0])]
        for _ in SITTINGS:
            path = f"/evenings/{made['id']}/sittings"
            (state, took), waits = while_saving(other, lambda path=path: host.ask("POST", path))
            draws.append(took)
            during += waits
            for table in state["sittings"][-1]["tables"]:
                host.ask("PUT", f"/tables/{table['id']}/rounds/1", seats=seats)
                host.ask("PATCH", f"/tables/{table['id']}", ended=True)
        print(f"A save: {save:.0f} ms")
        for what, times in (("A draw", draws), ("A save during one", during)):
            usual, worst = median(times) / save, max(times) / save
            print(f"{what}: {usual:.1f} saves at the median, and {worst:.1f} at worst")
