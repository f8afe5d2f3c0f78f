"""Eternity’s pages, in every state that looks different."""

from companion.referee import deal, play_round, to_record

FIVE = ["Maximiliana-Theodora von Hohenzollern II", "Ben", "李", "W" * 40, "Eve"]
ROUND = [(2, 2), (2, 2), (2, 1), (1, 1), (1, 3)]


def pages(host):
    table = host.start(FIVE, mode="race", target="200").play([ROUND] * 6).table
    host.tap("Sea", ".suits").tap("Earth", ".suits")
    found = {
        "pad": table,
        "watch": host.path_of("watch"),
        "join": host.path_of("join"),
        "referee": "/referee",
        "bots": "/referee/bots?players=5&seed=1&step=7",
    }
    found |= {
        page: f"{table}/{page}"
        for page in ("invite", "log", "rules", "details", "manage", "change")
    }
    found |= {"correction": f"{table}/rounds/1", "replay": f"{table}/rounds/1/replay?step=9"}

    host.start(FIVE).save({0: (8, 8)}).save(dict.fromkeys(range(1, 5), (0, 0)))
    found["problem"] = host.table
    host.start(FIVE).tap("Sky", ".suits").tap("Sky", ".suits").tap("Ben", "#lead-1")
    found |= {
        "tricks": host.tap("Sea 2 trees", seat="2").table,
        "watch tricks": host.path_of("watch"),
    }
    record = to_record(play_round(deal(5, 1), 1))
    host.start(FIVE).tap("Sea", ".suits").tap("Sea", ".suits")
    host.tap("Max", "#lead-1", do="lead_cards")
    found["cards"] = host.tap("1", "#deck", card=record["plays"][0]["card"]).table
    found["abandoned"] = host.start(FIVE).play([ROUND]).abandon().table

    found["chances"] = host.start(FIVE).play([ROUND] * 2).follow("What it takes").path
    host.start(FIVE).play([ROUND]).save({0: (1, 1)})
    found |= {"end now": f"{host.table}/end", "abandon": f"{host.table}/abandon"}
    found["cut short"] = host.start(FIVE).play([ROUND]).end_now().table
    found["next"] = f"{host.table}/next"

    host.start(FIVE).tap("Sea", ".suits").tap("Sky", ".suits").tap("Sky", ".suits")
    host.play([ROUND] * 3).follow("Date, place").tap("Save", place="The attic", note="A\nnote")
    return found | {
        "how to play": "/how-to-play",
        "closest call": f"{host.table}/chances",
        "not kept": "/offline",
        "finished": host.table,
        "picture": f"{host.table}/picture",
        "watch finished": host.path_of("watch"),
    }
