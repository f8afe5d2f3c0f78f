"""Files that would take more memory than any real one."""

import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.exchange import formats, json_file, limits, roster
from companion.exchange.contents import Remarks
from companion.exchange.sheets import games, grouping, records
from tests.support.commands import run
from tests.support.sheets import counts, played, plays, refused, result, sheet
from tests.support.spoiling import JSON

pytestmark = pytest.mark.usefixtures("database")

TIMED = b"date,player,points\n2026-03-14 20:00,Ana,1\n2026-03-14 20:01,Ben,2"


@pytest.mark.parametrize(
    ("module", "limit", "content", "size", "said"),
    [
        (records, "MOST_ROWS", sheet(played()), 13, "more than 12 rows"),
        (
            records,
            "MOST_COLUMNS",
            sheet(played()),
            7,
            "Row 1: This row is too long. A row can have 6 columns",
        ),
        (grouping, "MOST_GAMES", sheet(played(1), played(2)), 2, "more than 1 games"),
        (games, "MOST_GAMES", TIMED, 2, "1 different dates"),
        (limits, "MOST_GAMES", plays("a", "b"), 2, "more than 1 games"),
        (roster, "MOST_PLAYERS", sheet(played()), 4, "3 new players"),
        (roster, "MOST_PAIRS", sheet(played(1), played(2)), 6, "5 different pairs"),
    ],
    ids=["rows", "columns", "matches", "dates", "plays", "players", "pairs"],
)
def test_a_file_is_read_at_a_limit_and_refused_past_it(
    monkeypatch, module, limit, content, size, said
):
    monkeypatch.setattr(module, limit, size - 1)
    assert said in refused(content)
    monkeypatch.setattr(module, limit, size)
    assert counts(content)[0]


@pytest.mark.parametrize(
    ("start", "piece", "times", "end", "said"),
    [
        (
            b"",
            b",",
            2_000_000,
            b"",
            "Row 1: This row is too long. A row can have 16384 columns and 1 MB",
        ),
        (sheet() + b"\n", b'"\nab",', 200_000, b"", "Row 2: This row is too long. A row can have"),
        (
            sheet(),
            b"\n1,,," + b"a" * 100_000,
            51,
            b"",
            "Row 51: The rows of this game take more than 5 MB",
        ),
        (b'{"plays":[', b"{},", 200_000, b"{}]}", "more than 200000 games"),
        (b'{"plays":[', b"0,", 500_000, b"0]}", "can have 500000 values"),
        (b'{"plays":[[', b"0,", 1_500_000, b"0]]}", "can have 1500000 values"),
        (b'{"plays":[["', b"a", 16_000_000, b'"]]}', "and 16 MB"),
        (b'{"plays":', b"[", 100_000, b"", "20 levels"),
        (b'{"plays":[{}],"plays":', b"0", 1, b"}", "“plays” is not allowed"),
    ],
    ids=range(9),
)
def test_an_outsize_part_is_refused_by_name(start, piece, times, end, said):
    assert said in refused(start + piece * times + end)


def test_warnings_past_the_first_hundred_are_counted():
    answer = run("import", "-", "--dry-run", input=sheet(played(), ["x"] * 250))
    assert answer.stderr.count("left out") == 100
    assert answer.stderr.endswith("And 150 more.\n")


@pytest.mark.parametrize(
    "content",
    [
        sheet(*(result(n // 20, "2026-03-14", **{f"😀 player {n}": n}) for n in range(10_000))),
        plays(*map(str, range(2000))),
    ],
    ids=["csv", "json"],
)
def test_a_file_waits_to_be_stored_in_little_more_than_its_size(content):
    next(iter(formats.read(io.BytesIO(content), Remarks()).games))  # Fills the caches.
    tracemalloc.start()
    try:
        games = iter(formats.read(io.BytesIO(content), Remarks()).games)
        next(games)
        assert tracemalloc.get_traced_memory()[0] < 8 * len(content)
    finally:
        tracemalloc.stop()


@given(st.lists(JSON | st.just({"plays": ['"]}\\']}), max_size=4), JSON, st.sampled_from([None, 1]))
def test_json_read_game_by_game_is_the_same_as_read_whole(games, other, indent):
    whole = json.dumps({"a": other, "plays": games, "z": {"plays": games}}, indent=indent)
    root = json_file.read(whole.encode())
    assert json.dumps(root | {"plays": list(root["plays"])}, indent=indent) == whole
