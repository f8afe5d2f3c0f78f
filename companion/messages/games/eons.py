"""The sentences for the refusals of Eons, and the names of its cubes, bodies and places."""

from collections.abc import Sequence
from typing import Any

from flask_babel import gettext as _

from companion.games.eons.bodies import Tag
from companion.games.eons.cubes import ELEMENTS, Cubes
from companion.games.eons.places import STOCKPILE, Place
from companion.messages import Wording
from companion.messages.formats import listed


def element(name: str) -> str:
    """Return the translated name of a chemical element."""
    names = _("hydrogen"), _("carbon"), _("oxygen"), _("iron"), _("uranium")
    return names[ELEMENTS.index(name)]


def cubes(heap: Cubes) -> str:
    """Describe a heap of cubes, such as "2 hydrogen and 1 iron"."""
    parts = [_("%(count)s %(element)s", count=n, element=element(name)) for name, n in heap]
    return listed(parts) if parts else _("nothing")


def body(tag: Tag, names: Sequence[str]) -> str:
    """Name a star, planet or other body together with its owner, such as "Ann’s Sun"."""
    return _("%(name)s’s %(body)s", name=names[tag.seat], body=tag.name)


def place(where: Place, names: Sequence[str]) -> str:
    """Name a place that holds cubes: a body, a reserve, the stockpile or the destroyed pile."""
    if isinstance(where, Tag):
        return body(where, names)
    if isinstance(where, int):
        return _("%(name)s’s reserve", name=names[where])
    return _("Stockpile") if where == STOCKPILE else _("Destroyed")


def _cubes_missing(details: dict[str, Any]) -> str:
    """Return the sentence that says which place is short of which cubes."""
    if "seat" in details:
        where = _("%(name)s’s reserve", name=details["name"])
    else:
        where = details.get("star") or place(details["place"], ())
    return _(
        "%(place)s does not have enough elements. It needs another %(cubes)s.",
        place=where,
        cubes=cubes(details["missing"]),
    )


def _with_score_name(details: dict[str, Any]) -> dict[str, Any]:
    """Return the details with `what` replaced by the translated word for VP or Essence."""
    return details | {"what": _("VP") if details["what"] == "vp" else _("Essence")}


REFUSALS: dict[str, Wording] = {
    "entropy_range": lambda d: _(
        "Type the entropy clock’s starting number, from 1 to %(most)s.", **d
    ),
    "amount_range": lambda d: _("That amount must be from %(lowest)s to %(highest)s.", **d),
    "amount_unreadable": lambda d: _("An amount is missing, or is not a whole number."),
    "eons_score_unreadable": lambda d: _(
        "Type %(name)s’s %(what)s as a whole number.", **_with_score_name(d)
    ),
    "eons_score_range": lambda d: _(
        "%(name)s’s %(what)s must be from %(lowest)s to %(highest)s.", **_with_score_name(d)
    ),
    "universe_moved_on": lambda d: _(
        "Another move was made before your tap arrived. Check the game, then try again."
    ),
    "universe_ended": lambda d: _("The game has ended, so you cannot make any more moves."),
    "other_phase": lambda d: _("You cannot do that in this phase, so it was not saved."),
    "another_players_turn": lambda d: _("It is %(name)s’s turn, so that move was not saved.", **d),
    "done_for_the_phase": lambda d: _("%(name)s has nothing more to do in this phase.", **d),
    "cubes_missing": _cubes_missing,
    "essence_missing": lambda d: _(
        "That costs %(needed)s Essence, but %(name)s has only %(held)s.", **d
    ),
    "cubes_need_a_star": lambda d: _("Only a star can hold elements."),
    "too_many_bodies": lambda d: _(
        "The game has only %(most)s cards, so no more can be in play.", **d
    ),
    "card_not_known": lambda d: _("This group has not played a card of that name."),
    "body_gone": lambda d: _("%(body)s is not in play.", **d),
    "not_the_latest_card": lambda d: _("%(name)s did not play the latest card.", **d),
    "focus_shields": lambda d: _(
        "%(body)s has the Focus, so opponents’ cards cannot affect it.", **d
    ),
    "focus_stays": lambda d: _(
        "%(name)s can move the Focus only once in each Create phase, on their own turn.", **d
    ),
    "planets_changed": lambda d: _("%(name)s’s planets have changed. Choose again.", **d),
    "too_few_orbits": lambda d: _(
        "%(name)s has chosen more planets (%(planets)s) than there are orbits (%(orbits)s). "
        "Choose fewer planets.",
        **d,
    ),
    "discard_count": lambda d: _(
        "%(name)s must discard %(due)s of their elements, not %(chosen)s.", **d
    ),
    "settled_over_limit": lambda d: _(
        "%(name)s has already settled and kept %(held)s elements, which is over that limit. "
        "Take that move back first, or discard the extra ones under “Adjust by hand”.",
        **d,
    ),
    "may_be_choosing": lambda d: _(
        "That was not saved, because %(name)s may be choosing on another phone. "
        "Confirm each player separately.",
        **d,
    ),
    "fusion_step_empty": lambda d: _(
        "A fusion step must use up at least one element and make at least one."
    ),
    "no_fusion_step": lambda d: _("Choose at least one fusion step."),
    "not_due_to_fuse": lambda d: _(
        "%(body)s cannot fuse now. It is not a star that is waiting to fuse.", **d
    ),
    "star_must_fuse": lambda d: _("%(body)s cannot die yet. A star that can fuse must fuse.", **d),
    "only_new_cubes": lambda d: _(
        "You can take only the elements that your own stars have just made."
    ),
    "uranium_not_for_sale": lambda d: _("Uranium is not for sale."),
    "nothing_adjusted": lambda d: _("That would change nothing."),
    "adjusted_below_zero": lambda d: _(
        "The value you are adjusting is %(now)s, and it cannot go below 0.", **d
    ),
}
