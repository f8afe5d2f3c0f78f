"""Guessing what each column holds, from its heading and the cells under it."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from companion.exchange.reading import SCORES, SKIP
from companion.exchange.sheets import headings as words
from companion.exchange.sheets.headings import COUNTS, headings_in
from companion.exchange.sheets.numbers import is_number
from companion.exchange.sheets.rows import OPPONENT

Cells = Sequence[str]

_OF_A_PLAYER = {"points", "rank", *COUNTS}
_FEWEST_PLAYERS = 2


def guess_roles(headings: Cells, below: Sequence[Cells]) -> list[str]:
    """Return the likeliest role of each column."""
    roles = _by_heading(headings)
    if players := player_columns(headings, below):
        shared = (SKIP if role in ("player", "points", "guest") else role for role in roles)
        return [SCORES if place in players else role for place, role in enumerate(shared)]
    for place, heading in enumerate(headings):
        cells = _column(below, place)
        decided = [cell for cell in cells if not words.is_undecided(cell)]
        if words.is_outcome(heading) and _holds_yes_and_no(decided) and "winner" not in roles:
            roles[place] = "winner"
        elif words.may_be_the_dealer(heading) and cells and not re.search(r"\d", "".join(cells)):
            roles[place] = SKIP
    return _with_opponents(roles, below) if OPPONENT in roles else roles


def _with_opponents(roles: list[str], below: Sequence[Cells]) -> list[str]:
    """Return the roles once the opponents' columns have been checked against the rows.

    They are used only if most rows agree on who sat together. If those players mostly meet in a
    single "round" of the day, that is a sitting of a tournament, and so labels a match.
    """
    seated, rounds, date = Counter[Cells](), defaultdict[object, set[str]](set), ""
    for row in below:
        cells = list(zip(roles, row, strict=False))
        table = words.table_of([cell for role, cell in cells if role in ("player", OPPONENT)])
        seated[table] += bool(table)
        date = dict(cells).get("date") or date
        if table:
            rounds[date, table].add(dict(cells).get("round", ""))
    agreeing = sum(rows for table, rows in seated.items() if rows >= len(table) > 1)
    if "match" in roles or 2 * agreeing <= seated.total():
        return [SKIP if role == OPPONENT else role for role in roles]
    meet_once = sum(len(each - {""}) < 2 for each in rounds.values())
    if 2 * meet_once > len(rounds) and "points" in roles and not COUNTS.keys() & set(roles):
        return ["match" if role == "round" else role for role in roles]
    return roles


def corrected(guessed: Cells, chosen: Mapping[int, str]) -> list[str]:
    """Return the roles with the chosen ones in place. A guess that contradicts them is dropped."""
    taken = set(chosen.values()) - {SCORES, OPPONENT}
    if taken & {"player", *_OF_A_PLAYER}:
        taken.add(SCORES)
    if SCORES in chosen.values():
        taken |= {"player", *_OF_A_PLAYER}
    return [chosen.get(at, SKIP if role in taken else role) for at, role in enumerate(guessed)]


def _by_heading(headings: Cells) -> list[str]:
    """Return the role that each heading names.

    Of two headings for one role, the plainer gets it.
    """
    roles = [OPPONENT if words.is_opponent(heading) else SKIP for heading in headings]
    known = headings_in(headings)
    totals = known.pop("total", [])
    # With rounds, a total is a running total, which is not needed if there are other numbers.
    if totals and not ("points" in known or ("round" in known and COUNTS.keys() & known.keys())):
        known["points"] = [min(totals)]
    for role, found in known.items():
        plainest, first = min(found)
        for rank, place in found:
            if place == first or (rank == plainest and role != "note"):
                roles[place] = role
    return roles


def player_columns(headings: Cells, below: Sequence[Cells]) -> list[int]:
    """Return the indexes of the columns that have a name above scores, or above nothing yet.

    The list is empty unless `headings` is a header with a column for each player.
    """
    known = headings_in(headings)
    if _OF_A_PLAYER & known.keys() or any(map(is_number, headings)):
        return []
    if any(not _holds_numbers(_column(below, place)) for _, place in known.get("player", [])):
        return []
    taken = {place for found in known.values() for _, place in found}
    # “Guest” is a player's name if there are scores under it.
    taken -= {at for _, at in known.get("guest", []) if not _holds_yes_and_no(_column(below, at))}
    named = [
        at for at, cell in enumerate(headings) if words.may_be_a_name(cell) and at not in taken
    ]
    if len(spelt_out := [at for at in named if words.player_in(headings[at])]) >= _FEWEST_PLAYERS:
        named = spelt_out
    held = {at: [cell for cell in _column(below, at) if not words.is_absent(cell)] for at in named}
    players = [at for at, cells in held.items() if _holds_numbers(cells)]
    # “Score 1” or “Round 2” is a layout that we do not read.
    names = " ".join(words.player_in(headings[at]) or headings[at] for at in players)
    if {"round", *_OF_A_PLAYER} & headings_in(re.findall(r"[^\W\d_]+", names)).keys():
        return []
    return players if sum(bool(held[at]) for at in players) >= _FEWEST_PLAYERS else []


def _column(rows: Sequence[Cells], place: int) -> list[str]:
    """Return a column's cells, without the blank ones."""
    return [row[place] for row in rows if place < len(row) and row[place]]


def _holds_numbers(cells: Cells) -> bool:
    return 2 * sum(map(is_number, cells)) >= len(cells)


def _holds_yes_and_no(cells: Cells) -> bool:
    return all(words.read_keyword(cell) in ("yes", "no") for cell in cells)
