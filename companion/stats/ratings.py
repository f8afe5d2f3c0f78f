"""Ratings, from openskill. A skill is a pair: the estimate (mu) and its uncertainty (sigma)."""

from collections.abc import Sequence

from openskill.models import BradleyTerryFull

Skill = tuple[float, float]

# We avoid openskill's default model, Plackett-Luce. With it, two players who share a win gain no
# more than the player who comes third of four.
_MODEL = BradleyTerryFull()
NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)
_NEWCOMER_RATING, _RATING_PER_SKILL, _LOWEST_RATING = 1000, 20, 100


def rating(skill: Skill) -> int:
    """Return a rating that the player very likely deserves at least, on a scale like chess's."""
    estimate, uncertainty = skill
    return max(
        _LOWEST_RATING, round(_NEWCOMER_RATING + _RATING_PER_SKILL * (estimate - 3 * uncertainty))
    )


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Return the players' skills after a game in which they finished with these ranks."""
    if len(skills) < 2:
        return list(skills)
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [(player.mu, player.sigma) for [player] in teams]
