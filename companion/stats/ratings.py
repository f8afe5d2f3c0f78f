"""Ratings, from openskill. A skill is its two numbers: the estimate and the doubt."""

from collections.abc import Sequence

from openskill.models import BradleyTerryFull

Skill = tuple[float, float]

# Not its default, Plackett-Luce: there, two who share a win gain no more than the third of four.
_MODEL = BradleyTerryFull()
NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)


def rating(skill: Skill) -> float:
    """What the player is very likely worth at least. A newcomer's is 0."""
    estimate, doubt = skill
    return round(estimate - 3 * doubt, 1) or 0.0  # Never -0.0.


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    if len(skills) < 2:
        return list(skills)
    teams = _MODEL.rate([[_MODEL.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [(player.mu, player.sigma) for [player] in teams]
