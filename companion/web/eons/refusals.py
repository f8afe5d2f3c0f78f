"""The refusals of Eons, in words."""

from typing import Any

from flask_babel import gettext as _

from companion.web.eons import words
from companion.web.refusals import Wording


def _cubes_missing(details: dict[str, Any]) -> str:
    if "seat" in details:
        place = _("%(name)s’s reserve", name=details["name"])
    else:
        place = details.get("star") or words.place(details["place"], ())
    return _("%(place)s: %(cubes)s short.", place=place, cubes=words.cubes(details["missing"]))


REFUSALS: dict[str, Wording] = {
    "entropy_range": lambda d: _("The entropy clock starts at a number from 1 to %(most)s.", **d),
    "amount_range": lambda d: _("That amount must be from %(lowest)s to %(highest)s.", **d),
    "amount_unreadable": lambda d: _("An amount is missing, or is not a whole number."),
    "universe_moved_on": lambda d: _("The game has moved on since that tap. Look again."),
    "universe_ended": lambda d: _("The universe has ended, so there are no more moves."),
    "other_phase": lambda d: _("That belongs to another phase, so it was not recorded."),
    "another_players_turn": lambda d: _("That was not recorded: it is %(name)s’s turn.", **d),
    "done_for_the_phase": lambda d: _("%(name)s has nothing more to do in this phase.", **d),
    "cubes_missing": _cubes_missing,
    "essence_missing": lambda d: _("That costs %(needed)s Essence; %(name)s has %(held)s.", **d),
    "cubes_need_a_star": lambda d: _("Only a star can hold elements."),
    "too_many_bodies": lambda d: _("The box has only %(most)s cards.", **d),
    "card_not_known": lambda d: _("This group has not played a card of that name."),
    "body_gone": lambda d: _("%(body)s is not in play.", **d),
    "not_the_latest_card": lambda d: _("%(name)s did not play the latest card.", **d),
    "focus_shields": lambda d: _("The Focus shields %(body)s from opponents’ cards.", **d),
    "focus_stays": lambda d: _("%(name)s may move the Focus once, on a turn in Create.", **d),
    "planets_changed": lambda d: _("%(name)s’s planets have changed. Choose again.", **d),
    "too_few_orbits": lambda d: _(
        "%(name)s has more planets chosen (%(planets)s) than orbits (%(orbits)s).", **d
    ),
    "discard_count": lambda d: _("%(name)s must discard %(due)s, not %(chosen)s.", **d),
    "settled_over_limit": lambda d: _(
        "%(name)s has already settled, holding %(held)s. Take that back first, or discard by hand.",
        **d,
    ),
    "fusion_step_empty": lambda d: _("A step must spend some elements and make some."),
    "no_fusion_step": lambda d: _("Choose at least one step."),
    "not_due_to_fuse": lambda d: _("%(body)s is not a star that has yet to fuse.", **d),
    "star_must_fuse": lambda d: _("%(body)s can fuse, so it must.", **d),
    "only_new_cubes": lambda d: _("Only the elements that your own stars just made can be taken."),
    "uranium_not_for_sale": lambda d: _("Uranium is not for sale."),
    "nothing_adjusted": lambda d: _("That would change nothing."),
    "adjusted_below_zero": lambda d: _("That stands at %(now)s, and cannot go below 0.", **d),
}
