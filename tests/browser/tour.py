"""Every kind of page, in every state that looks different."""

from functools import cache
from importlib import import_module
from urllib.parse import urlsplit

from companion.games import DEFAULT_GAME
from tests.support.evenings import CLUB, Evening
from tests.support.groups import found_group, page_of, player_id
from tests.support.phones import Phone
from tests.support.sheets import played, plays, sheet
from tests.web.games.eternity.tour import FIVE


def pages_of_a_game(server, game=DEFAULT_GAME):
    """Return a host, and the address of each of the game's own pages by name."""
    host = Phone.of(server)
    return host, import_module(f"tests.web.games.{game}.tour").pages(host)


@cache
def game_tour(server):
    """Return a host's cookies and Eternity's own pages. Nothing here changes them."""
    host, pages = pages_of_a_game(server)
    return host.cookies, pages


def tour(server, game):
    """Return a host's cookies and the game's pages, with all the other pages for Eternity."""
    host, pages = pages_of_a_game(server, game)
    pages["home"] = "/"
    if game == DEFAULT_GAME:
        pages |= {"new": "/new", "import": "/import", "lost": "/nowhere"} | _looking_back(host)
    return host.cookies, pages


def _looking_back(host):
    group = f"/groups/{host.group_id}"
    pages = {"group": group, "player": host.open(group).follow("Max").path}
    pages |= {page: f"{group}/{page}" for page in ("history", "leaderboard", "files", "delete")}
    pages["player's picture"] = f"{pages['player']}/picture"
    pages["past game"] = f"{group}/history/add"
    host.open(group).tap("Make a token", name="Wall display")
    pages["nothing found"] = f"{group}/history?until=2000-01-01"
    [link] = host.open(group).tap("Make a recovery link").texts(".link")
    pages["recover"] = "/recover/" + link.rpartition("/")[2]

    host.open(pages["files"]).upload(plays("a")).tap("Add 1 game").wait()
    pages |= {"imported": host.path, "undo import": host.href("Undo the import")}
    pages["result"] = host.open(pages["history"]).follow("result only").table
    pages["result form"] = f"{pages['result']}/result"
    pages["preview"] = host.open(pages["files"]).upload(sheet(played(), played(2)[:4])).path
    host.start().follow("Delete, move").tap("Delete this game")
    pages |= {"deleted": f"{group}/history?deleted=1"}
    return pages | _seasons(host, group) | _evenings(host, group) | _regrouping(host, group)


def _seasons(host, group):
    days = {"since": "2026-01-01", "until": "2026-03-31"}
    host.open(f"{group}/seasons").tap("Add the season", name="W" * 40, **days)
    season = host.response.request.full_path
    [link] = host.tap("Share a read-only link").texts("#board-link")
    return {"seasons": f"{group}/seasons", "season": season, "board": urlsplit(link).path}


def _evenings(host, group):
    players = [*FIVE[:4], *CLUB[4:9]]
    over, playing = (
        Evening(host, players, count, name="W" * 40).play_sitting() for count in (1, 3)
    )
    playing.draw()
    host.open(f"{playing.page}/name").tap("Add", name="Zed").tap("Leave me out")
    pages = {f"evening {page}": f"{playing.page}/{page}" for page in ("invite", "players", "name")}
    late = {"player": "Ben", "score": -0.5, "reason": "W" * 100}
    playing.call("POST", f"/api{playing.page}/adjustments", late)
    host.open(playing.page).tap("start the clock", minutes="30")
    pages |= {page: f"{playing.page}/{page}" for page in ("adjustments", "print/sheets")}
    return pages | {
        "evenings": f"{group}/evenings",
        "new evening": "/evenings/new",
        "evening": playing.page,
        "evening over": over.page,
        "evening picture": f"{over.page}/picture",
        "watch wall": urlsplit(playing.links["watch_url"]).path,
        "watch wall at the start": f"{Evening(host, players).page}/wall",
    }


def _regrouping(host, group):
    table = host.start(["Max", "Newcomer"]).table
    pages = {"seat": f"{table}/seat", "move": f"{table}/move", "ways back": "/recover"}
    pages |= {"recovery link": f"{group}/recovery", "new group's import": "/import?group=new"}
    ben = player_id(host, "Ben")
    pages["hidden player"] = page_of(host, "Newcomer").tap("Hide this player").path
    pages["merge players"] = f"{host.path}/merge?into={ben}"
    page_of(host, "Ben").tap("This is me")
    other = found_group(host, "Family", ["Max", "Kim"]).group_id
    pages |= {"merge groups": f"{group}/merge?into={other}", "first game over": f"/?group={other}"}
    host.open(f"/groups/{other}").tap("Switch to")
    return pages


def visit(phone, url):
    """With every fold open but the menu, which covers what is under it."""
    assert phone.page.goto(url).status == (404 if url == "/nowhere" else 200), url
    phone.page.evaluate(
        "document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)"
    )
