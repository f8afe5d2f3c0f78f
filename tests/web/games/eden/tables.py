"""Playing through the forms, with a phone that has no JavaScript."""

import json
from random import Random

from tests.games.eden.random_play import states

SHORT = {"tokens": 3, "any_roll": True}
SHORT_FORM = {"tokens": "3", "entry": "any"}
QUICK_GAME = [state.latest.value for state in states(2, SHORT, Random(39))]


def roll(phone, *rolls):
    for face in rolls:
        phone.send(*die_form(phone, face))
        assert phone.status == 200, phone.notice
    return phone


def die_form(phone, face):
    return phone.form_for(phone.page.css("#dice button")[face - 1])


def send_moves(phone, moves, first=1):
    """Without reading the pad in between, which would take most of the time."""
    _, fields = die_form(phone, 1)
    for position, move in enumerate(moves, first):
        sent = fields | {"position": position, "move": json.dumps(move)}
        answer = phone.client.post(f"{phone.table}/eden/moves", base_url=phone.site, data=sent)
        assert answer.status_code == 303
    return phone.reload()


def record_result(phone, *home):
    phone.open(f"{phone.table}/eden/result")
    return phone.tap("Save", **{f"home-{seat}": count for seat, count in enumerate(home)})
