"""The sentences that explain why a player scored what they did.

Each has {placeholders}, so that a phone can fill it in before the server has the round.
"""

from flask_babel import gettext as _

from companion.games.eternity.tally import Tally
from companion.web.games.eternity import words

_BLANKS = {blank: f"{{{blank}}}" for blank in ("name", "tricks", "trees", "sum", "points")}


def reason_for(tally: Tally) -> str:
    """Return the key of the sentence that explains the score for these tricks and trees."""
    return "no_tricks" if tally.unplanted and not tally.tricks else tally.verdict


def explain_score(tally: Tally, bonus: int, name: str | None = None) -> str:
    """Return the sentence that explains the named player's score, or else the reader's own."""
    points, sentences = tally.score(bonus), about_you() if name is None else about_another()
    return sentences[reason_for(tally)].format(
        name=name,
        tricks=words.tricks(tally.tricks),
        trees=words.trees(tally.trees),
        sum=f"{tally.trees} + {bonus} = {points}",
        points=points,
    )


def about_you() -> dict[str, str]:
    """Return the sentences that explain the reader's own score, by key, with placeholders."""
    return {
        "harmony": _(
            "You won %(tricks)s and took %(trees)s. That is harmony, so you score %(sum)s.",
            **_BLANKS,
        ),
        "too_little": _(
            "You won %(tricks)s and took %(trees)s. That is not harmony, so you score %(points)s.",
            **_BLANKS,
        ),
        "too_much": _("You took %(trees)s but won only %(tricks)s, so you score 0.", **_BLANKS),
        "no_tricks": _("You took %(trees)s but won no tricks, so you score 0.", **_BLANKS),
        "not_best": _(
            "You made %(points)s, but only the round’s best score counts, so you score 0.",
            **_BLANKS,
        ),
        "total": _("Your rounds add up to %(sum)s.", **_BLANKS),
        "leads": _("You lead with a total of %(points)s.", **_BLANKS),
    }


def about_another() -> dict[str, str]:
    """Return the sentences that explain another player's score, by key, with placeholders."""
    return {
        "harmony": _(
            "%(name)s won %(tricks)s and took %(trees)s. That is harmony, and scores %(sum)s.",
            **_BLANKS,
        ),
        "too_little": _(
            "%(name)s won %(tricks)s and took %(trees)s. "
            "That is not harmony, and scores %(points)s.",
            **_BLANKS,
        ),
        "too_much": _("%(name)s took %(trees)s but won only %(tricks)s, so scores 0.", **_BLANKS),
        "no_tricks": _("%(name)s took %(trees)s but won no tricks, so scores 0.", **_BLANKS),
        "not_best": _(
            "%(name)s made %(points)s, but only the round’s best score counts, so scores 0.",
            **_BLANKS,
        ),
        "total": _("%(name)s’s rounds add up to %(sum)s.", **_BLANKS),
        "leads": _("%(name)s leads with a total of %(points)s.", **_BLANKS),
        "share_the_lead": _("%(name)s share the lead with %(points)s each.", **_BLANKS),
        "all_level": _("Everybody has a total of %(points)s.", **_BLANKS),
    }
