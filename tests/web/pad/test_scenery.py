"""Each game draws its own winners, wherever they are shown."""

from xml.etree import ElementTree

import pytest

from tests.support.phones import Phone
from tests.support.sheets import exported, imported
from tests.web.games.eden.tables import record_result

FIGURES = {"eden": ".on-a-column", "eons": ".in-the-sky"}


def finished(app, game):
    if game == "eden":
        host = Phone(app).start(["Ana", "Ben"], game, **{"colours-0": "yellow"})
        return record_result(host, 4, 1)
    return Phone(app).start(["Ana", "Ben"], game).tap("Save the result", **{"vp-0": 4, "vp-1": 1})


@pytest.mark.parametrize("game", FIGURES)
def test_the_pad_the_display_and_the_picture_show_no_trees(app, game):
    host = finished(app, game)
    table, watch = host.table, host.path_of("watch")
    for path, within in ((table, "#finish"), (watch, "#display"), (f"{table}/picture.svg", "svg")):
        assert host.open(path).texts(f"{within} {FIGURES[game]}") == ["1", "4"]
        assert host.texts(".tree") == []
    ElementTree.fromstring(host.response.text)


@pytest.mark.parametrize("game", FIGURES)
def test_so_does_a_result_from_a_file(app, game):
    host = finished(app, game)
    content = exported("csv", group := host.group_id)
    host.follow("Delete, move").tap("Delete this game")
    imported(content.replace(b"Ben", b"Bea"), group=group)
    host.open(f"/groups/{group}/history").follow("Bea")
    assert "Only the result" in host.text
    assert host.texts(f"#finish {FIGURES[game]}") == ["1", "4"]
