"""A group with a table for every purpose, and for each route a request that succeeds there."""

import io
import re
import shutil
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from companion.referee import deal, play_round
from companion.store.groups import founding, players, recovery
from companion.web.pages.files.job_status import ImportReport
from companion.web.pages.files.jobs import Job
from companion.web.pages.welcome import Welcome
from tests.support.databases import every_row, put_back
from tests.support.evenings import CLUB, Evening
from tests.support.groups import player_id
from tests.support.phones import Phone, chips
from tests.support.scripts import bearer, seat
from tests.support.sheets import counts, plays
from tests.support.worked_games import CLASSIC, NAMES
from tests.web.games.eden.tables import die_form, roll
from tests.web.games.eons.forms import ROCK, SUN, all_pass, begin, play
from tests.web.games.eternity.cards import lay_round

LINKS_KNOWN = {
    "host": ("join", "watch", "recover", "rescue", "welcome", "found", "board", "room", "wall"),
    "player": ("join", "watch", "room", "wall"),
    "watcher": ("watch",),
}
ONE_GAME = ImportReport(
    group_id=None,
    format="csv",
    total=1,
    added=1,
    known=0,
    skipped=0,
    undated=0,
    names=[],
    new_players=[],
    first_games=[],
    warnings=[],
    more_warnings=0,
)


def routes(app):
    methods = ((rule, rule.methods - {"HEAD", "OPTIONS"}) for rule in app.url_map.iter_rules())
    return {_route(method, rule) for rule, allowed in methods for method in allowed}


def _route(method, rule):
    return f"{method} {re.sub('<[^>]*:', '<', rule.rule)}"


def _last_part(url):
    return url.rpartition("/")[2]


@cache
def scene_of(app):
    return Scene(app)


class Scene:
    """The requests are the host's own. Ids are no secret, so every visitor can copy them."""

    def __init__(self, app):
        self.app, self.requests, self.invitations = app, {}, []
        self.host, self.player, member = Phone(app), Phone(app), Phone(app)
        member.join(self.host.start(["Ana", "Kim"]), "Kim")
        self.phones = {
            "stranger": Phone(app),
            "other host": Phone(app).start(["Kim", "Lou"]),
            "watcher": Phone(app),
            "member who has not joined": member,
            "player": self.player,
            "host": self.host,
        }
        for part in (self._eternity, self._finished, self._eden, self._eons, self._bare_result):
            part(self.host)
        self._learning(self.host)
        self._front_pages(self.host)
        self._add("GET", f"/welcome/{'w' * 24}")
        self._add("POST", f"/welcome/{'w' * 24}", {})
        self._group(self.host, self.host.group_id)
        self._files(self.host, self.host.group_id)
        self._standings(self.host, self.host.group_id)
        self._evenings(self.host, self.host.group_id)
        self._players_and_groups(self.host, self.host.group_id)
        self._csrf = {
            role: phone.open("/").form_of("Join")[1]["csrf_token"]
            for role, phone in self.phones.items()
        }
        self.rows = every_row(app)

    def restore(self):
        put_back(self.app, self.rows)
        self.app.extensions["welcome"] = Welcome("w" * 24)
        jobs = Path(self.app.instance_path, "jobs")
        shutil.copytree(jobs.with_name("kept jobs"), jobs, dirs_exist_ok=True)

    def attempt(self, role, route):
        phone, (path, fields) = self.phones[role], self.requests[route]
        method, kind, known = route.split()[0], path.split("/")[1], LINKS_KNOWN.get(role, ())
        if "<token>" in route and kind not in known:
            guess = self.watch_token if role == "watcher" else "x" * 24
            path = path.replace(path.split("/")[2], guess)
        if kind == "api":
            token = self.watch_token if role == "watcher" else phone.token
            body = {"json": fields, "headers": bearer(token)}
        elif method == "POST":
            body = {"data": fields | {"csrf_token": self._csrf[role]}}
            if "code" in fields and "join" not in known:
                body["data"]["code"] = "GUESS2"
            if "link" in fields and "recover" not in known:
                body["data"]["link"] = "x" * 24
            if "file" in fields:
                body["data"]["file"] = io.BytesIO(plays("b")), "plays.json"
        else:
            body = {}
        return phone.client.open(path, method=method, base_url=phone.site, **body)

    def _add(self, method, url, fields=None):
        rule, _ = self.app.url_map.bind("").match(urlsplit(url).path, method, return_rule=True)
        self.requests[_route(method, rule)] = url, fields

    def _get(self, start, *ends):
        for end in ends:
            self._add("GET", start + end)

    def _post(self, form):
        self._add("POST", *form)

    def _joined(self, host):
        """Ben joins the host's table. Gives its address."""
        table, link = host.table, host.link("join")
        self.player.open(link).tap("Ben")
        self.invitations += [
            _last_part(link),
            *host.open(f"{table}/invite").texts("#watch-code, .code")[::-1],
        ]
        host.open(table)
        return table

    def _eternity(self, host):
        table, watch = self._joined(host.start().play(CLASSIC[:1])), host.path_of("watch")
        self.watch_token = _last_part(watch)
        for start in (table, watch):
            self._get(start, "", "/log", "/rules", "/stream", "/version", "/rounds/1/replay")
            self._get(start, "/chances")
        self._get(table, "/invite", "/details", "/manage", "/rounds/1", "/change")
        self._add("PATCH", f"/api{table}", {"request": "swap", "order": [1, 0, 2, 3]})
        self._get(f"/api{table}", "", "/stream")
        entry = {"request": "new", "seats": [seat(0, 4, 3, was=(4, 4))]}
        self._add("PUT", f"/api{table}/rounds/1", entry)
        self.player.open(table).save({1: (1, 1)}).save({1: (1, 0)}).tap("Undo")
        host.reload().save({0: (1, 1)}).tap("Erase round 2").tap("Sea", ".suits")
        for way in ("undo", "redo"):
            self._add("POST", f"/api{table}/{way}", {"request": way})
        for button in ("Erase", "Redo", "Take back"):
            self._post(host.form_of(button))
        for button in ("Abandon", "End now"):
            self._get(host.follow(button).path, "")
            self._post(host.form_of(button))
            host.open(table)
        self._post(host.form_of("Sky", ".suits"))
        self._post(host.form_of("Save round", **chips(CLASSIC[1])))
        self._post(host.form_of("Sky", "#tiles", tiles="sky sea earth"))
        self._post(host.follow("Change the table").form_of("Save", mode="race"))
        self._post(host.open(table).follow("Date, place").form_of("Save", place="The attic"))
        self._post(host.open(f"{table}/manage").form_of("Delete this game"))
        self._post(host.open(f"{table}/invite").form_of("Renew"))
        self._get(join := host.path_of("join"), "")
        self._post(host.open(join).form_of("Dev"))
        self._post(host.open("/").form_of("Join", code=self.invitations[-1]))

    def _finished(self, host):
        for start in (self._joined(host.start().play(CLASSIC)), host.path_of("watch")):
            self._get(start, "/picture", "/picture.svg")
        self._post(host.form_of("Rematch"))
        self._add("POST", f"/api{host.table}/next", {"request": "next"})
        self._get(host.follow("Change players").path, "")
        self._post(host.form_of("Start"))

    def _eden(self, host):
        table = self._joined(roll(host.start(NAMES, "eden"), 3))
        self._post(die_form(host, 2))
        self._post(host.form_of("Let the app roll"))
        self._post(host.form_of("Take back"))
        self._get(table, "/eden/result")
        home = {f"home-{seat}": count for seat, count in enumerate((4, 0, 1, 2))}
        self._post(host.open(f"{table}/eden/result").form_of("Save", **home))

    def _eons(self, host):
        self._get(self._joined(play(begin(host, NAMES), SUN)), "/eons/card?name=Sun")
        self._post(host.form_of("Play it for", **ROCK))
        self._post(host.form_of("Take back"))
        self._post(host.form_of("Save the result", **{f"vp-{seat}": seat for seat in range(4)}))
        self._joined(all_pass(begin(host, NAMES)))
        self._post(host.form_of("Settle all"))

    def _bare_result(self, host):
        counts(plays("a"), group=host.group_id)
        table = host.open("/").follow("result only").table
        self._get(self._joined(host.open(f"{table}/invite").tap("Renew")), "/result")
        self._post(host.follow("Correct the result").form_of("Save", **{"seats-1-total": "6"}))

    def _learning(self, host):
        self._get("/", "learn", "practice?deal=4")
        lay_round(host.start(NAMES[:2]), play_round(deal(2, 3), 3))
        for start in (host.table, host.path_of("watch")):
            self._get(start, "/rounds/1/review")

    def _front_pages(self, host):
        self._get("/", "", "healthz", "new", "new/eden", "api/openapi.json", "how-to-play")
        self._get("/", "static/art.svg", "assets/any/art.svg")
        self._get("/", "service-worker.js", "offline", "offline/pages", "offline/pads/2/race")
        found = f"/found/{founding.new_link(self.app.secret_key)}"
        self._get(found, "")
        self._add("POST", found, {"name": "Family"})
        self._get("/referee", "", "/bots?seed=1")
        self._get("/referee/verdict?", "&".join(map("=".join, chips(CLASSIC[0]).items())))
        action, fields = host.open("/new").form_of("Start", **{"names-0": "A", "names-1": "B"})
        for url in ("/new", action, "/offline/games"):
            self._add("POST", url, fields)
        self._add("POST", "/api/tables", {"players": ["A", "B"]})

    def _group(self, host, group_id):
        group = f"/groups/{group_id}"
        self._get(group, "", "/delete", "/history", "/leaderboard")
        self._add("POST", f"{group}/switch", {})
        self._post(host.open(f"{group}/delete").form_of("Delete for good", confirmed="y"))
        self._post(host.open(group).form_of("Save", name="Club"))
        self._get(host.form_of("Revoke")[0], "")
        for button in ("Revoke", "Renew every"):
            self._post(host.form_of(button))
        recover = urlsplit(host.tap("Make a recovery link").texts(".link")[0]).path
        self._post(host.form_of("Replace it"))
        self._get(recover, "")
        self._post(host.open("/recover").form_of("Continue", link=recover))
        self._post(Phone(self.app).open(recover).form_of("Become host"))
        ben = _last_part(host.open(group).follow("Ben").path)
        for page in (f"{group}/leaderboard", host.path):
            self._get(page, "/picture", "/picture.svg")
        self._get(host.open(group).follow("Kim").path, "")
        self._post(host.form_of("Rename", name="Kimberly"))
        self._get(host.path, f"/merge?into={ben}")
        self._post(host.open(f"{host.path}/merge?into={ben}").form_of("Merge for good"))

    def _files(self, host, group_id):
        self._get(f"/groups/{group_id}", "/files", "/export/archive")
        self._get("/import", "")
        undo = host.open(f"/groups/{group_id}/files").href("Undo")
        self._get(undo, "")
        self._add("POST", undo, {})
        self._post(host.open(f"/groups/{group_id}/files").form_of("See a preview"))
        with self.app.app_context():
            export = Job.new(host.token, None, group_id=group_id, task="export", format="archive")
            export.file.write_text("Chloé", "utf-8")
            preview = Job.new(host.token, None, group_id=group_id, task="preview", report=ONE_GAME)
        self._get(f"/jobs/{export.id}", "", "/file")
        self._add("POST", f"/jobs/{preview.id}", {})
        shutil.copytree(export.folder.parent, export.folder.parent.with_name("kept jobs"))

    def _standings(self, host, group_id):
        group, days = f"/groups/{group_id}", {"since": "2026-01-01", "until": "2026-02-01"}
        self._get(group, "/seasons")
        self._get("/api/leaderboard", "")
        host.open(f"{group}/seasons").tap("Add the season", name="Winter", **days)
        self._get(urlsplit(host.tap("Share a read-only").texts("#board-link")[0]).path, "")
        self._post(host.form_of("Stop sharing"))
        self._post(host.open(f"{group}/seasons").form_of("Add the season", name="Spring", **days))
        self._post(host.form_of("Remove"))

    def _evenings(self, host, group_id):
        over, drawn, new = Evening(host, sittings=1).play_sitting(), Evening(host), Evening(host)
        drawn.draw()
        for start in (over.page, urlsplit(over.links["watch_url"]).path):
            self._get(start, "", "/stream", "/version", "/picture", "/picture.svg")
        self._get(new.page, "/wall", "/name", "/invite", "/players")
        self._get("", "/evenings/new", "/evenings/new/eden", f"/api{new.page}")
        self._get(f"/groups/{group_id}", "/evenings")
        self._get(room := urlsplit(new.links["join_url"]).path, "")
        self.invitations += [_last_part(room), new.links["code"]]
        self._add("POST", "/api/evenings", {"name": "Quiz", "players": CLUB, "sittings": 1})
        self._add("POST", f"/api{new.page}/sittings", {"request": "first"})
        self._post(host.open("/evenings/new").form_of("Start the evening", name="Quiz"))
        for page in (room, f"{new.page}/name", f"{new.page}/players"):
            self._post(host.open(page).form_of("Add", name="Zed"))
        self._post(host.form_of("Leave out"))
        self._post(host.open(f"{new.page}/name").tap("Dev").form_of("Leave me out"))
        for button in ("Draw sitting", "Add a sitting"):
            self._post(host.form_of(button))
        self._post(host.follow("Call the evening off").form_of("Call it off"))
        two = {"one": player_id(host, "Ana"), "other": player_id(host, "Ben")}
        self._post(host.open(drawn.page).form_of("Swap their seats", **two))
        self._post(host.form_of("Draw again"))
        self._organising(host, drawn)

    def _organising(self, host, evening):
        page, ana = evening.page, player_id(host, "Ana")
        self._get(
            page, "/sittings/1", "/adjustments", "/call-off", "/print/draw", f"/players/{ana}"
        )
        self._add("PATCH", f"/api{page}", {"request": "more", "sittings": 3})
        late = {"player": "Ana", "score": -1, "reason": "Late"}
        [given] = evening.call("POST", f"/api{page}/adjustments", late).json["adjustments"]
        self._add("POST", f"/api{page}/adjustments", late | {"request": "late"})
        self._add("DELETE", f"/api{page}/adjustments/{given['id']}", {})
        self._post(host.open(f"{page}/adjustments").form_of("Withdraw", adjustment=given["id"]))
        self._post(host.form_of("Adjust the score", player=ana, amount="6", reason="Sat out"))
        self._post(host.open(f"{page}/players/{ana}").form_of("Rename", name="Anna"))
        self._post(host.form_of("Save", table="1"))
        self._post(host.form_of("Remove Ana"))
        self._post(host.open(f"{page}/invite").form_of("Show the QR"))
        self._post(host.open(page).form_of("start the clock", minutes="30"))
        self._post(host.open(f"{page}/name").tap("Add", name="Yann").form_of("Sit at table"))
        self._post(host.open(f"{page}/name").form_of("Correct", name="Yan"))

    def _players_and_groups(self, host, group_id):
        group, table = f"/groups/{group_id}", self._joined(host.start())
        self._get(table, "/seat", "/move")
        self._get("/api", "/tables", "/players")
        self._add(
            "POST", f"/api{table}/moves", {"request": "m", "move": {"do": "board", "suit": "sea"}}
        )
        self._post(host.open(f"{table}/manage").form_of("does not count"))
        self._get(past := f"{group}/history/add", "")
        typed = {"seats-0-player": "A", "seats-1-player": "B", "seats-0-won": "y"}
        self._post(host.open(past).form_of("Add the game", **typed))
        self._post(host.open(group).form_of("Make a token", name="Wall"))
        self._post(host.tap("Make a token", name="Bot").open(group).form_of("Revoke", "#tokens"))
        self._post(host.open(f"{table}/seat").form_of("Dev"))
        self._post(host.open(f"{table}/move").form_of("Move the game", into="new"))
        with self.app.app_context():
            players.find_or_add(group_id, ["Typo"])
            rescue = f"/rescue/{recovery.new_rescue()}"
        self._get("", rescue, "/recover", f"{group}/recovery")
        self._add("POST", rescue, {group_id: "y"})
        self._add("POST", f"{group}/recovery/decline", {})
        self._post(host.open(group).follow("Ana").form_of("This is me"))
        self._post(host.form_of("Hide this player"))
        self._post(host.open(group).follow("Typo").form_of("Remove"))
        other = host.open("/new?group=new").tap("Start", **{"names-0": "A", "names-1": "B"})
        merge = f"{group}/merge?into={other.group_id}"
        self._get(merge, "")
        self._post(host.open(merge).form_of("Merge for good", confirmed="y"))
