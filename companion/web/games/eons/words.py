"""The text for the things in Eons. It re-exports the names that refusals also use."""

from collections.abc import Mapping

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eons.bodies import Tag
from companion.games.eons.cards import Card, Cost, Kind
from companion.games.eons.cubes import ELEMENTS
from companion.games.eons.steps import Step
from companion.games.eons.universe import Phase, Universe
from companion.games.game import Value
from companion.messages.formats import listed
from companion.messages.games.eons import body as body
from companion.messages.games.eons import cubes as cubes
from companion.messages.games.eons import element as element
from companion.messages.games.eons import place as place
from companion.web.pad.screen import Names

SYMBOLS = dict(zip(ELEMENTS, ("H", "C", "O", "Fe", "U"), strict=True))


def modes() -> dict[str, str]:
    """Return the translated name of each mode of Eons, by key."""
    return {"eons": _("Eons"), "eons_afresh": _("Eons, VP recounted")}


def options(options: Mapping[str, Value]) -> list[str]:
    """Return a phrase for each option of Eons."""
    counting = _("Recount VP") if options.get("afresh") else _("VP add up")
    return [counting, f"{_('The entropy clock starts at')} {options.get('entropy') or '?'}"]


def mode(options: Mapping[str, Value]) -> str:
    """Return the translated name of the mode that these options select."""
    return modes()["eons_afresh" if options.get("afresh") else "eons"]


def vp(count: int) -> str:
    """Return a phrase such as "3 VP"."""
    return _("%(count)s VP", count=count)


def essence(count: int) -> str:
    """Return a phrase such as "3 Essence"."""
    return _("%(count)s Essence", count=count)


def orbits(count: int) -> str:
    """Return a phrase such as "3 orbits"."""
    return ngettext("%(num)s orbit", "%(num)s orbits", count)


def kinds() -> dict[Kind, str]:
    """Return the translated name of each kind of card."""
    return dict(zip(Kind, (_("Star"), _("Planet"), _("Other body"), _("Event")), strict=True))


def yields(card: Card) -> str:
    """Describe a card's VP, Essence and, for a star, orbits. An event is just called "Event"."""
    if card.kind == Kind.EVENT:
        return kinds()[card.kind]
    room = [orbits(card.orbits)] if card.kind == Kind.STAR else []
    return " · ".join([vp(card.vp), essence(card.essence), *room])


def cost(paid: Cost) -> str:
    """Describe the cubes and Essence paid for a card."""
    parts = [
        paid.star and _("%(cubes)s onto the star", cubes=cubes(paid.star)),
        paid.stockpile and _("%(cubes)s to the stockpile", cubes=cubes(paid.stockpile)),
        paid.destroyed and _("%(cubes)s destroyed", cubes=cubes(paid.destroyed)),
        paid.essence and essence(paid.essence),
    ]
    return listed([str(part) for part in parts if part] or [_("nothing")])


def step(one: Step) -> str:
    """Describe a fusion step: the cubes that it uses and makes, and any Essence."""
    change = _("%(spent)s into %(made)s", spent=cubes(one.spent), made=cubes(one.made))
    return f"{change} ({essence(one.essence)})" if one.essence else change


def amount(what: str, whose: int | Tag | None, names: Names) -> str:
    """Name a number that can be adjusted by hand, such as "Ann · VP" or the entropy clock."""
    label = {"vp": _("VP"), "essence": _("Essence"), "orbits": _("Orbits")}.get(what)
    if whose is None or label is None:
        return _("Entropy clock")
    owner = body(whose, names) if isinstance(whose, Tag) else names[whose]
    return f"{owner} · {label}"


def phases() -> dict[Phase, str]:
    """Return the translated names of the five phases that the game's leaflet lists."""
    return {
        Phase.CREATE: _("Create"),
        Phase.ACCOUNT: _("Account"),
        Phase.PLAN: _("Plan"),
        Phase.FUSION: _("Fusion"),
        Phase.PURCHASE: _("Purchase"),
    }


def phase(universe: Universe) -> str:
    """Return the name of the current phase. Collecting counts as part of Fusion."""
    named = Phase.FUSION if universe.phase == Phase.COLLECT else universe.phase
    return phases().get(named) or _("Setting up")


def whose_turn(universe: Universe, names: Names) -> str:
    """Say whose turn it is, or that everybody plays at once, or ask who goes first."""
    if universe.turn is not None:
        return _("%(name)s’s turn", name=names[universe.turn])
    return _("Everybody plays at once") if universe.waiting else _("Who goes first?")


def limit(universe: Universe) -> str:
    """Describe the current element limit."""
    if universe.limit is None:
        return _("No element limit set")
    return _("Element limit %(count)s", count=universe.limit)
