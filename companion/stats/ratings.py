"""Ratings, from openskill. A skill is its two numbers: the estimate and the doubt."""

from collections.abc import Sequence

from openskill.models import BradleyTerryFull

Skill = tuple[float, float]

# Not its default, Plackett-Luce: there, two who share a win gain no more than the third of four.
_MODEL = BradleyTerryFull()
NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)
_A_NEWCOMERS, _A_POINT, _LOWEST = 1000, 20, 100


def rating(skill: Skill) -> int:
    """What the player is very likely worth at least, on a scale like that of chess."""
    estimate, doubt = skill
    return max(_LOWEST, round(_A_NEWCOMERS + _A_POINT * (estimate - 3 * doubt)))


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    if len(skills) < 2:
        return list(skills)
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [(player.mu, player.sigma) for [player] in teams]
