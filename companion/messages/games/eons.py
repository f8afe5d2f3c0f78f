"""The refusals of Eons in words, and the cubes, bodies and places that they name."""

from collections.abc import Sequence
from typing import Any

from flask_babel import gettext as _

from companion.games.eons.bodies import Tag
from companion.games.eons.cubes import ELEMENTS, Cubes
from companion.games.eons.places import STOCKPILE, Place
from companion.messages import Wording
from companion.messages.formats import listed


def element(name: str) -> str:
    names = _("hydrogen"), _("carbon"), _("oxygen"), _("iron"), _("uranium")
    return names[ELEMENTS.index(name)]


def cubes(heap: Cubes) -> str:
    parts = [_("%(count)s %(element)s", count=n, element=element(name)) for name, n in heap]
    return listed(parts) if parts else _("nothing")


def body(tag: Tag, names: Sequence[str]) -> str:
    return _("%(name)s’s %(body)s", name=names[tag.seat], body=tag.name)


def place(where: Place, names: Sequence[str]) -> str:
    if isinstance(where, Tag):
        return body(where, names)
    if isinstance(where, int):
        return _("%(name)s’s reserve", name=names[where])
    return _("Stockpile") if where == STOCKPILE else _("Destroyed")


def _cubes_missing(details: dict[str, Any]) -> str:
    if "seat" in details:
        where = _("%(name)s’s reserve", name=details["name"])
    else:
        where = details.get("star") or place(details["place"], ())
    return _("%(place)s: %(cubes)s short.", place=where, cubes=cubes(details["missing"]))


def _of_a_score(details: dict[str, Any]) -> dict[str, Any]:
    return details | {"what": _("VP") if details["what"] == "vp" else _("Essence")}


REFUSALS: dict[str, Wording] = {
    "entropy_range": lambda d: _("The entropy clock starts at a number from 1 to %(most)s.", **d),
    "amount_range": lambda d: _("That amount must be from %(lowest)s to %(highest)s.", **d),
    "amount_unreadable": lambda d: _("An amount is missing, or is not a whole number."),
    "eons_score_unreadable": lambda d: _(
        "Type %(name)s’s %(what)s as a whole number.", **_of_a_score(d)
    ),
    "eons_score_range": lambda d: _(
        "%(name)s’s %(what)s must be from %(lowest)s to %(highest)s.", **_of_a_score(d)
    ),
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
    "may_be_choosing": lambda d: _(
        "That was not recorded: %(name)s may be choosing on another phone. Go seat by seat.", **d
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
