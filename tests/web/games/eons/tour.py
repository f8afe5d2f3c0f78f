"""A table of Eons in every state that looks different."""

from tests.web.games.eons.forms import BLAST, GARDEN, HUSK, ROCK, SUN, adjust, all_pass, begin, play

FIVE = ["Maximiliana-Theodora von Hohenzollern II", "Ben", "李", "W" * 40, "Eve"]
HOLE = {"name": "M" * 40, "kind": "other", "vp-typed": "12", "stockpile-iron": "1", "cost": "1"}


def pages(host):
    found = {"eons new": "/new/eons", "eons setup": host.start(FIVE, "eons").table}
    scores = {f"{what}-{seat}": str(30 + seat) for what in ("vp", "essence") for seat in range(5)}
    found["eons result"] = host.start(FIVE, "eons").tap("Save the result", **scores).table
    found["eons abandoned"] = play(begin(host, FIVE), SUN).abandon().table

    table = _created(host).tap("Rock", "#effects").table
    found |= {"eons create": table, "watch eons": host.path_of("watch")}
    found |= {f"eons {page}": f"{table}/{page}" for page in ("rules", "log")}
    found["eons new body"] = play(begin(host, FIVE), HOLE).table
    found["eons card"] = f"{table}/eons/card?name=Sun"
    found["eons account"] = all_pass(_created(host, "20")).tap("Set the limit", limit="7").table
    found["eons plan"] = _settled(host).table
    found["eons death"] = _settled(host).tap("All have drawn").table
    found["eons fusion"] = _settled(host).tap("All have drawn").tap("Husk dies").table
    found["eons collect"] = _fused(host).table
    found["eons purchase"] = _fused(host).tap("Everybody takes all").table
    all_pass(adjust(_created(host, "1"), "clock", None, -1)).tap("Settle all")
    return found | {"eons finished": host.table, "watch eons finished": host.path_of("watch")}


def _created(host, entropy="12"):
    play(begin(host, FIVE, entropy), SUN, SUN, HOLE, ROCK, HUSK).tap("Sun", "#focus-0")
    return play(host, GARDEN, HUSK, ROCK, GARDEN, ROCK, ROCK, BLAST)


def _settled(host):
    return all_pass(_created(host)).tap("Settle all")


def _fused(host):
    _settled(host).tap("All have drawn")
    while host.page.css_first("#steps-fold"):
        host.tap("", ".thumb")
    return host
