"""Every kind of page, in every state that looks different."""

from functools import cache
from importlib import import_module

from companion.games import FRONT_DOOR, GAMES
from companion.referee import deal, play_round, to_record
from tests.history.sheets import played, plays, sheet
from tests.web.phones import Phone

FIVE = ["Maximiliana-Theodora von Hohenzollern II", "Ben", "李", "W" * 40, "Eve"]
ROUND = [(2, 2), (2, 2), (2, 1), (1, 1), (1, 3)]


@cache
def tour(server):
    """A host's cookies, and the address of each page by name. Nothing here changes them."""
    host = Phone.of(server)
    pages = {"new": "/new", "import": "/import", "referee": "/referee", "lost": "/nowhere"}
    pages["bots"] = "/referee/bots?players=5&seed=1&step=7"
    for game in sorted(GAMES.keys() - {FRONT_DOOR}):
        pages |= import_module(f"tests.{game}.tour").pages(host)
    pages |= _eternity(host) | _looking_back(host)
    cookies = [
        {
            "name": name,
            "value": host.client.get_cookie(name, "pad.test").value,
            "domain": "pad.test",
            "path": "/",
        }
        for name in ("companion_phone", "companion_session")
    ]
    return {"cookies": cookies}, pages


def _eternity(host):
    table = host.start(FIVE, mode="race", target="200").play([ROUND] * 6).table
    host.tap("Sea", ".columns").tap("Earth", ".columns")
    pages = {
        "pad": table,
        "watch": host.path_of("watch"),
        "join": host.path_of("join"),
    }
    pages |= {page: f"{table}/{page}" for page in ("invite", "log", "rules", "details")}
    pages |= {"correction": f"{table}/rounds/1", "replay": f"{table}/rounds/1/replay?step=9"}

    host.start(FIVE).save({0: (8, 8)}).save(dict.fromkeys(range(1, 5), (0, 0)))
    pages["problem"] = host.table
    host.start(FIVE).tap("Sky", ".columns").tap("Sky", ".columns").tap("Ben", "#lead-1")
    pages |= {
        "tricks": host.tap("Sea 2 trees", seat="2").table,
        "watch tricks": host.path_of("watch"),
    }
    record = to_record(play_round(deal(5, 1), 1))
    host.start(FIVE).tap("Sea", ".columns").tap("Sea", ".columns")
    host.tap("Max", "#lead-1", do="lead_cards")
    pages["cards"] = host.tap("1", "#deck", card=record["plays"][0]["card"]).table
    pages["abandoned"] = host.start(FIVE).play([ROUND]).tap("Abandon").table

    host.start(FIVE).tap("Sea", ".columns").tap("Sky", ".columns").tap("Sky", ".columns")
    host.play([ROUND] * 3).follow("Date, place").tap("Save", place="The attic", note="A\nnote")
    return pages | {
        "finished": host.table,
        "picture": f"{host.table}/picture",
        "watch finished": host.path_of("watch"),
    }


def _looking_back(host):
    group = f"/groups/{host.group_id}"
    pages = {"home": "/", "group": group, "player": host.open(group).follow("Max").path}
    pages |= {page: f"{group}/{page}" for page in ("history", "leaderboard", "files", "delete")}
    pages["nothing found"] = f"{group}/history?until=2000-01-01"
    [link] = host.open(group).tap("Make a recovery link").texts(".link")
    pages["recover"] = "/recover/" + link.rpartition("/")[2]

    host.open(pages["files"]).upload(plays("a")).tap("Add 1 game").wait()
    pages["imported"] = host.path
    pages["result"] = host.open(pages["history"]).follow("result only").table
    pages["result form"] = f"{pages['result']}/result"
    pages["preview"] = host.open(pages["files"]).upload(sheet(played(), played(2)[:4])).path
    host.start().follow("Date, place").tap("Delete this game")
    return pages | {"deleted": f"{group}/history?deleted=1"}


def visit(phone, url):
    """With every fold open but the menu, which covers what is under it."""
    phone.page.goto(url)
    phone.page.evaluate(
        "document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)"
    )
