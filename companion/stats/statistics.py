"""What a group's results in one game add up to: careers and records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, NamedTuple, Self

from companion.stats import ratings
from companion.stats.careers import Career
from companion.store.ledger.history.results import Finished, Placing


class Record(NamedTuple):
    feat: str
    mode: str
    """The mode in which the record was set. It is empty for a feat that spans all modes."""

    value: float
    player_id: str
    table_id: str
    day: str


@dataclass
class Statistics:
    games: int = 0
    careers: dict[str, Career] = field(default_factory=dict)
    records: dict[tuple[str, str], Record] = field(default_factory=dict)
    scored_games: Counter[str] = field(default_factory=Counter)
    """How many games of each mode were played out and have totals."""

    sum_of_ratings: int = 0

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        careers = {player_id: Career(**fields) for player_id, fields in stored["careers"].items()}
        records = {
            (feat, mode): Record(feat, mode, *rest) for feat, mode, *rest in stored["records"]
        }
        sum_of_ratings = sum(career.rating for career in careers.values())
        return cls(stored["games"], careers, records, Counter(stored["scored"]), sum_of_ratings)

    def as_json(self) -> dict[str, Any]:
        """Return the statistics as a summary stores them.

        Changing this shape needs a migration that empties the summaries.
        """
        careers = {player_id: vars(career) for player_id, career in self.careers.items()}
        return {
            "games": self.games,
            "careers": careers,
            "records": list(self.records.values()),
            "scored": self.scored_games,
        }

    def add(self, game: Finished) -> None:
        """Add a finished game to the careers and records. Games must come in the order played."""
        self.games += 1
        ranked = [placing for placing in game.placings if not placing.guest]
        if not game.cut_short and any(placing.total is not None for placing in ranked):
            self.scored_games[game.mode] += 1
        best = self._rate(ranked)
        for placing in best.values():
            career = self.careers[placing.player_id]
            career.add_game(placing, game, round(self.sum_of_ratings / len(self.careers)))
            if not game.cut_short:
                career.add_scores(placing, game)
        for placing, rival in permutations(best.values(), 2):
            self.careers[placing.player_id].add_head_to_head(placing, rival)
        for placing in () if game.cut_short else ranked:
            self._try_for_records(game, placing)

    def feats(self, game: Finished, placing: Placing) -> dict[tuple[str, str], float | None]:
        """Return what a player achieved in the latest game, by the key of each kind of record."""
        streak = 0 if placing.guest else self.careers[placing.player_id].streak
        return {
            ("total", game.mode): placing.total,
            ("round", game.mode): max((points for points, _ in placing.rounds), default=None),
            ("margin", game.mode): _margin(game, placing),
            ("streak", ""): streak or None,
        }

    def _rate(self, ranked: Sequence[Placing]) -> dict[str, Placing]:
        """Update the players' skills, and return each one's placing by their id.

        In a result from elsewhere, one name can fill several seats. Its best one counts, once.
        """
        for player_id in (placing.player_id for placing in ranked):
            if player_id not in self.careers:
                self.careers[player_id] = Career()
                self.sum_of_ratings += self.careers[player_id].rating
        before = [self.careers[placing.player_id].skill for placing in ranked]
        skills = ratings.after_game(before, [placing.rank for placing in ranked])
        best: dict[str, Placing] = {}
        for placing, skill in sorted(zip(ranked, skills, strict=True), key=lambda s: s[0].rank):
            if best.setdefault(placing.player_id, placing) is placing:
                career = self.careers[placing.player_id]
                self.sum_of_ratings += ratings.rating(skill) - career.rating
                career.skill = skill
        return best

    def _try_for_records(self, game: Finished, placing: Placing) -> None:
        """Update the group's records, such as the highest total, that this player's game beats.

        A tie leaves a record with its holder.
        """
        for key, value in self.feats(game, placing).items():
            if value is not None and (key not in self.records or value > self.records[key].value):
                holder = placing.player_id, game.table_id, str(game.played_on)
                self.records[key] = Record(*key, value, *holder)


def _margin(game: Finished, placing: Placing) -> float | None:
    """Return the winner's lead over the best other score.

    Return None if the player did not win with a lead, or if any score is unknown.
    """
    others = [other.total for other in game.placings if other is not placing]
    scores = [total for total in others if total is not None]
    if not (placing.won and others and scores == others) or placing.total is None:
        return None
    return placing.total - max(scores) if placing.total > max(scores) else None
