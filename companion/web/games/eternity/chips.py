"""The parts of a round’s form that are slow to render and nearly always the same."""

from functools import lru_cache

from flask import get_template_attribute
from flask_babel import get_locale
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from companion.games.eternity.deal import Deal
from companion.games.eternity.tally import Tally
from companion.web.games.eternity import words
from companion.web.games.eternity.round_form import SeatRow


def tally_chips(row: SeatRow, deal: Deal, name: str) -> Markup:
    fields = tuple((field.name, field.data) for field in (row.tricks, row.trees))
    return _chips(fields, deal, name, str(get_locale()))


@lru_cache(maxsize=2048)
def _chips(
    fields: tuple[tuple[str, int | None], ...], deal: Deal, name: str, _locale: str
) -> Markup:
    return Markup(
        get_template_attribute("games/eternity/round/_chips.html", "tally_chips")(
            *fields, deal, name
        )
    )


def hints(deal: Deal, bonus: int) -> Markup:
    """What a phone shows before saving, worked out here so that no script restates a rule."""
    return _hints(deal, bonus, str(get_locale()))


@lru_cache
def _hints(deal: Deal, bonus: int, _locale: str) -> Markup:
    """`tallies[tricks][trees]` holds an index into `scores`, and the trees planted."""
    scores: dict[str, int] = {}

    def hint(tally: Tally) -> tuple[int, int]:
        return scores.setdefault(words.why_score(tally, bonus), len(scores)), tally.planted

    counts = range(deal.tricks + 1)
    tallies = [
        [hint(Tally(tricks, trees)) for trees in range(deal.most_trees_each + 1)]
        for tricks in counts
    ]
    sums = range(deal.tricks * deal.players + 1)
    return htmlsafe_json_dumps(
        {
            "tallies": tallies,
            "scores": list(scores),
            "planted": [words.planted(count) for count in counts],
            "sums": [words.trick_sum(counted, deal.tricks) for counted in sums],
        },
        separators=(",", ":"),
    )
