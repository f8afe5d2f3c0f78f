"""Converting a pad to the lines of a spreadsheet, and back.

When lines are refused, the details name their `round`, and the `seat` if one is at fault.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.eternity.cells import cell_of, check_points
from companion.games.eternity.faults import check_range, find_fault
from companion.games.eternity.pad import Pad
from companion.games.eternity.round import Round
from companion.games.eternity.tally import Tally, keep_best
from companion.games.game import Cell, Line, Paper, Value
from companion.games.refusal import Refusal


def lines_of(pad: Pad) -> list[Line]:
    """Return a spreadsheet row for each player in each round that counts.

    A game with no rounds gives the rows of a blank round 1.
    """
    rounds = pad.rounds[: pad.last_round] or [pad.round(1)]
    return [line for round in rounds for line in _round_lines(pad, round)]


def _round_lines(pad: Pad, round: Round) -> Iterator[Line]:
    points, tallies = pad.points(round), list(round.tallies)
    if round.on_paper:
        tallies = [None] * len(tallies)
    elif round.problem and not find_fault(round.deal, round.entered):
        # The fault depends on who led or won the last trick, which lines do not record.
        # Leaving that seat blank keeps the round unscored when it is read back.
        tallies[round.problem.details["seat"]] = None
    for seat, tally in enumerate(tallies):
        counts = tally or (None, None)
        yield Line(round.number, seat, counts, points[seat] if points else None, round.anyway)


def cells_of(pad: Pad, lines: Sequence[Line], unfinished: bool) -> dict[Cell, Value]:
    """Validate a spreadsheet's rows, and return the values that store them as a game, by key.

    `pad` is the game's empty score pad. With `unfinished`, rounds may be incomplete or impossible.
    """
    by_round: dict[int, list[Line]] = {}
    for line in lines:
        by_round.setdefault(line.round, []).append(line)
    last = max((line.round for line in lines if not _is_blank(line)), default=0)

    rounds: list[Round] = []
    for number in sorted(number for number in by_round if number <= last):
        try:
            _check_follows(pad, len(rounds), number)
            rounds.append(_round(pad, number, by_round[number], unfinished))
        except Refusal as refusal:
            refusal.details.setdefault("round", number)
            raise
    if (end := replace(pad, rounds=tuple(rounds)).last_round) and end < last:
        raise Refusal("game_ended", round=end)
    return {cell: value for round in rounds for cell, value in _round_cells(round)}


def _is_blank(line: Line) -> bool:
    return line.counts == (None, None) and line.points is None


def _check_follows(pad: Pad, previous: int, number: int) -> None:
    """Refuse round `number` unless it is in range and comes straight after round `previous`."""
    if number < 1:
        raise Refusal("no_such_round", round=number)
    if number > pad.most_rounds:
        code = "past_classic_end" if pad.options.classic else "too_many_rounds"
        raise Refusal(code, most=pad.most_rounds)
    if number != previous + 1:
        raise Refusal("round_missing", before=previous + 1)


def _round(pad: Pad, number: int, lines: Sequence[Line], unfinished: bool) -> Round:
    """Build round `number` from its spreadsheet rows, one for each player.

    With `unfinished`, it may be incomplete or impossible.
    """
    tallies: list[Tally | None] = [None] * pad.deal.players
    scores: list[int | None] = [None] * pad.deal.players
    for line in lines:
        tricks, trees = line.counts
        if tricks is not None and trees is not None:
            tallies[line.seat] = tally = Tally(tricks, trees)
            check_range(pad.deal, line.seat, tally)
            scores[line.seat] = tally.score(pad.options.bonus(number))
        elif line.points is not None:
            scores[line.seat] = check_points(line.seat, line.points)
        elif not _is_blank(line):
            raise Refusal("score_missing", seat=line.seat)

    round = replace(pad.round(number), typed=tuple(tallies))
    known = tuple(score for score in scores if score is not None)
    if None in scores:
        if not unfinished or len(known) > len(round.entered):
            raise Refusal("score_missing", seat=scores.index(None))
        return round
    if not round.filled:
        round = replace(round, paper_points=known)
    elif round.excusable and any(line.anyway for line in lines):
        round = replace(round, excused=round.entered)
    if round.problem and not unfinished:
        raise round.problem
    _check_points(pad, lines, known)
    return round


def _check_points(pad: Pad, lines: Sequence[Line], scores: Sequence[int]) -> None:
    """Refuse a spreadsheet row whose points differ from its player's computed score.

    In a game played to a target, only a round's best score is kept. People write down either what
    was scored or what was kept, so both are accepted.
    """
    kept = scores if pad.options.classic else keep_best(scores)
    for line in lines:
        if line.points not in (None, scores[line.seat], kept[line.seat]):
            raise Refusal(
                "points_differ", seat=line.seat, points=line.points, score=scores[line.seat]
            )


def _round_cells(round: Round) -> Iterator[tuple[Cell, Value]]:
    for seat, tally in enumerate(round.typed):
        if tally:
            yield cell_of(round.number, "seat", seat), tally._asdict()
    if round.excused:
        yield cell_of(round.number, "anyway"), [tally._asdict() for tally in round.excused]
    if round.paper_points:
        yield cell_of(round.number, "points"), list(round.paper_points)


_COUNTS = {
    "tricks": "tricks, trick, tricks won, tricks taken, peninsulas, plis, pli, plis gagnés, "
    "nombre de plis, nb plis, levées, presqu'îles, トリック, トリック数, 獲得トリック, 半島",
    "trees": "trees, tree, tree tokens, trees taken, arbres, arbre, jetons arbre, "
    "nombre d'arbres, nb arbres, 樹木, 樹木トークン, 樹木数, 木, 木の数",
}
_OPTIONS = {"target": "target, target score, objectif, cible, 目標, 目標点"}

PAPER = Paper(counts=_COUNTS, options=_OPTIONS, lines=lines_of, cells=cells_of)
