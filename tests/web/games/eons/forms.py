"""Playing Eons on a phone without JavaScript. The cards are made up."""

import json

from companion.games.eons.cubes import ELEMENTS

SUN = {"name": "Sun", "vp": "2", "essence": "3", "orbits": "1"}
SUN |= {"star-hydrogen": "2", "stockpile-carbon": "1"}
ROCK = {"name": "Rock", "kind": "planet", "vp": "1", "essence": "2", "stockpile-oxygen": "1"}
GARDEN = {"name": "Garden", "kind": "planet", "vp": "4", "stockpile-carbon": "1"}
HUSK = {"name": "Husk", "vp": "1", "star-iron": "1"}
BLAST = {"name": "Blast", "kind": "event", "destroyed-hydrogen": "1", "cost": "2"}


def begin(phone, names=("Ana", "Ben"), entropy="12", **fields):
    phone.start(names, "eons", entropy=entropy, **fields)
    return phone.tap("Begin the first turn", seat="0")


def play(phone, *cards):
    for card in cards:
        assert phone.tap("Play it for", **card).status == 200, phone.notice
    return phone


def all_pass(phone):
    while phone.page.css_first("#pass"):
        assert phone.tap("passes").status == 200, phone.notice
    return phone


def adjust(phone, what, whose, by):
    return phone.tap("Adjust", amount=json.dumps({"what": what, "whose": whose}), by=str(by))


def reserves(phone):
    return [[reserve[element] for element in ELEMENTS] for reserve in state(phone)["reserves"]]


def state(phone):
    headers = {"Authorization": f"Bearer {phone.token}"}
    return phone.client.get(f"/api{phone.table}", headers=headers, base_url=phone.site).json
