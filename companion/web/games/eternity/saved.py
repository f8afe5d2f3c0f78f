"""The saved rounds as data for the phone, which draws its unsaved values over them."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from urllib.parse import urlencode

from companion.games.eternity.cells import apply_or_erase, split_cell
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally
from companion.games.game import Change, Value
from companion.messages.refusals import explain
from companion.web.games.eternity import words
from companion.web.games.eternity.round_form import tally_as_field
from companion.web.pad.screen import RowsUndone

MOST_ON_SHOW = 24


def columns_on_show(pad: Pad, in_hand: Round | None, around: int | None) -> list[Round]:
    """Return the rounds that get a column on the sheet.

    A long game shows only the latest rounds, or those near round `around`. The round being entered,
    `in_hand`, is always included.
    """
    middle = around or (in_hand.number if in_hand else pad.last_round or 0)
    last = min(len(pad.columns), max(middle + MOST_ON_SHOW // 2, MOST_ON_SHOW))
    numbers = {
        *range(max(1, last - MOST_ON_SHOW + 1), last + 1),
        *([in_hand.number] if in_hand else []),
    }
    return [pad.round(number) for number in sorted(numbers)]


def saved_rounds(
    pad: Pad, columns: Sequence[Round], names: Sequence[str]
) -> dict[int, dict[str, Value]]:
    """Return what the phone needs to know about each saved round, by round number.

    Each run of rounds that is not in `columns` has its points summed under its last round's number.
    """
    last = max(len(pad.rounds), pad.open_round.number if pad.open_round else 0)
    saved = {
        round.number: _round_facts(pad, round, names) for round in columns if round.number <= last
    }
    counted = min(last, pad.last_round or last)
    for before, after in pairwise([0, *(n for n in saved if n <= counted), counted + 1]):
        if stretch := pad.rounds[before : after - 1]:
            points = zip(*(round.scored.points for round in stretch if round.scored), strict=True)
            saved[stretch[-1].number] = {"hidden": True, "points": list(map(sum, points))}
    return saved


def rows_undone(pad: Pad, changes: Sequence[Change]) -> RowsUndone | None:
    """Return the form post that would have the same effect as undoing these changes to a round.

    Return None if that would alter no tricks, trees or last-trick winner.
    """
    number, _ = split_cell(changes[0].cell)
    undone = pad
    for cell, was, _now in changes:
        if split_cell(cell)[1][0] in ("seat", "last_trick"):
            undone = apply_or_erase(undone, cell, was)
    before, after = _rows(pad.round(number)), _rows(undone.round(number))
    fields: dict[str, str] = {}
    for row in (row for row in before if before[row] != after[row]):
        names = ("seat",) if row == "last_trick" else Tally._fields
        values = dict(zip_longest(names, after[row].split(","), fillvalue=""))
        fields |= {f"{row}-{name}": value for name, value in {"was": before[row], **values}.items()}
    return RowsUndone(f"rounds/{number}", urlencode(fields)) if fields else None


def _rows(round: Round) -> dict[str, str]:
    """Return the round's saved values as its form's `was` fields hold them, by row name."""
    rows = {f"seats-{seat}": tally_as_field(tally) for seat, tally in enumerate(round.tallies)}
    return rows | {"last_trick": "" if round.last_trick is None else str(round.last_trick)}


def _round_facts(pad: Pad, round: Round, names: Sequence[str]) -> dict[str, Value]:
    """Return the facts about one saved round for the phone, without the empty and false ones."""
    tracking = round.tracking
    facts = {
        "rows": _rows(round),
        "points": pad.recorded(round),
        "written": round.written,
        "problem": round.problem and explain(round.problem, names),
        "excusable": round.excusable,
        "disputed": list(round.disputed),
        "marked": round.marked,
        "on_paper": round.on_paper,
        "tiles": tracking.board.tiles != pad.options.tiles and tracking.board.tiles,
        "board": tracking.board.cards,
        "moves": len(tracking.moves),
        "following": bool(tracking.in_play),
        "followed": bool(tracking.completed),
        "so_far": tracking.in_play and tracking.in_play.tallies,
        "dealer": not round.written and words.dealer(pad, round.number, names),
        "who_deals": not round.written and words.who_deals(pad, round.number, names),
    }
    return {name: fact for name, fact in facts.items() if fact}
