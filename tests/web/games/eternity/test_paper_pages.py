"""A round with points from paper, on the pad."""

import pytest

from companion.store.db.models import Table
from companion.store.db.session import db, writing
from companion.store.ledger.state.table_state import read_state
from companion.web.api.states.eternity import EternityState
from companion.web.games.eternity.screen import SCREEN
from tests.support.phones import Phone
from tests.support.worked_games import CLASSIC, NAMES


@pytest.fixture
def host(app):
    phone = Phone(app).start()
    with app.app_context(), writing():
        table = db.session.query(Table).one()
        table.recent_cells, table.version = {"round/1/points": [1, 2, 3, 4]}, 1
    return phone.reload()


def test_paper_points_show_and_mix_with_tallies(host):
    assert host.totals == [1, 2, 3, 4]
    assert host.play(CLASSIC[1:]).totals == [12, 18, 10, 12]
    assert host.texts("#story-1 li") == [
        "Ana1 point",
        "Ben2 points",
        "Chloé3 points",
        "Dev4 points",
    ]


def test_correcting_them_takes_every_seat(host):
    assert (host.correct(1, {}).status, host.totals) == (200, [1, 2, 3, 4])
    assert host.correct(1, CLASSIC[0][:1]).notice.startswith("Round 1: Ben’s tricks are blank.")
    assert "has only points, copied from paper" in host.text
    assert host.correct(1, CLASSIC[0]).totals == [6, 2, 0, 2]


def test_the_state_and_the_log_have_them(app, host):
    with app.test_request_context():
        pad = read_state(db.session.query(Table).one()).game_state
        (round,) = EternityState.own_fields(pad, NAMES)["rounds"]
        words = SCREEN.cell_value(pad, "round/1/points", [1, 2, 3, 4], NAMES)
    assert (round.tricks, round.trees) == ([None] * 4, [None] * 4)
    assert round.points == (1, 2, 3, 4)
    assert words.startswith("points copied from a paper score sheet: Ana 1, Ben 2, Chloé 3")
