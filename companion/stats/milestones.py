"""What a finished game meant for its group and its players, judged as of that game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from companion.stats.statistics import Statistics
from companion.store.ledger.history.results import Finished, Placing
from companion.store.ledger.state.derived import UNKNOWN_MODE

GAMES_BEFORE_A_RECORD = 5
"""How many games a group or a player must have behind them, before beating them is news."""

_LOSSES_BEFORE_A_FIRST_WIN = 2
_SHORTEST_RUN = 3


class Milestone(NamedTuple):
    kind: str
    """A kind of group record, or "first_win", "personal_best" or "run"."""

    player_ids: tuple[str, ...]
    value: float = 0
    mode: str = ""
    """The mode that it holds for, if the group has played more than one."""


def milestones(
    statistics: Statistics, game: Finished, record_kinds: Sequence[str]
) -> list[Milestone]:
    """Return a game's milestones, the rarest first, and at most one record among them.

    `statistics` are those from just before the game. This adds the game to them.
    """
    ranked = sorted((p for p in game.placings if not p.guest), key=lambda placing: placing.rank)
    old_records = _records_to_beat(statistics, game)
    firsts = tuple(p.player_id for p in ranked if _is_first_win(statistics, p))
    bests = [
        p for p in ranked if _is_personal_best(statistics, p, game) and "total" in record_kinds
    ]
    statistics.add(game)

    found = list(_new_records(statistics, game, old_records, record_kinds))[:1]
    said = {(record.kind, player_id) for record in found for player_id in record.player_ids}
    found += [Milestone("first_win", firsts)] if firsts else []
    for placing in bests:
        if ("total", placing.player_id) not in said:
            found.append(
                Milestone("personal_best", (placing.player_id,), placing.total or 0, game.mode)
            )
    for placing in () if game.cut_short else ranked:
        run = statistics.careers[placing.player_id].streak
        if run >= _SHORTEST_RUN and ("streak", placing.player_id) not in said:
            found.append(Milestone("run", (placing.player_id,), run))
    has_one_mode = {mode for _, mode in statistics.records} <= {game.mode, ""}
    return [milestone._replace(mode="") for milestone in found] if has_one_mode else found


def _records_to_beat(statistics: Statistics, game: Finished) -> dict[tuple[str, str], float]:
    """Return the value to beat for each record that the group has played enough games to have."""
    to_beat = {}
    for feat, mode in statistics.records:
        games = statistics.scored_games[mode] if mode else statistics.games
        if mode in (game.mode, "") and games >= GAMES_BEFORE_A_RECORD:
            alike = (r for r in statistics.records.values() if _may_be_alike(r.mode, mode))
            to_beat[feat, mode] = max(record.value for record in alike if record.feat == feat)
    return to_beat


def _new_records(
    statistics: Statistics,
    game: Finished,
    old: Mapping[tuple[str, str], float],
    kinds: Sequence[str],
) -> Iterator[Milestone]:
    """Yield each record that the game beat, with everybody who reached its new value.

    A record is left out if a guest at the table did better, since the sheet would contradict it.
    """
    feats = [(placing, statistics.feats(game, placing)) for placing in game.placings]
    for key in ((kind, mode) for kind in kinds for mode in (game.mode, "")):
        if key in old and (new := statistics.records[key]).value > old[key]:
            holders = (p.player_id for p, own in feats if not p.guest and own[key] == new.value)
            if all((own[key] or 0) <= new.value for p, own in feats if p.guest):
                yield Milestone(new.feat, tuple(holders), new.value, new.mode)


def _may_be_alike(mode: str, other: str) -> bool:
    """Return whether games of two modes may have been played the same way."""
    return mode == other or UNKNOWN_MODE in (mode, other)


def _is_first_win(statistics: Statistics, placing: Placing) -> bool:
    career = statistics.careers.get(placing.player_id)
    return bool(
        placing.won and career and career.games >= _LOSSES_BEFORE_A_FIRST_WIN and not career.wins
    )


def _is_personal_best(statistics: Statistics, placing: Placing, game: Finished) -> bool:
    career = statistics.careers.get(placing.player_id)
    if game.cut_short or placing.total is None or not (career and game.mode in career.scores):
        return False
    best = max(each.best for mode, each in career.scores.items() if _may_be_alike(mode, game.mode))
    return career.scores[game.mode].games >= GAMES_BEFORE_A_RECORD and placing.total > best
