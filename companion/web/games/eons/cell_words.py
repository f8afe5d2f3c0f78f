"""The text for the moves and results of Eons, in the log and in conflicts."""

from flask_babel import gettext as _

from companion.games.eons.cells import RESULT, read_result
from companion.games.eons.moves import Move, read_move
from companion.games.eons.purchase import price
from companion.games.eons.universe import Universe
from companion.games.game import Cell, Value
from companion.messages.formats import listed
from companion.web.games.eons import words
from companion.web.pad.screen import Names


def cell_name(cell: Cell, _names: Names) -> str:
    """Return the label, such as "Move 3", that the game log shows for a stored value's key."""
    if cell == RESULT:
        return _("The result")
    return _("Move %(number)s", number=cell.removeprefix("move/"))


def cell_value(_universe: Universe, cell: Cell, value: Value, names: Names) -> str:
    """Describe a move or a typed result of Eons for the log."""
    if cell == RESULT:
        scores = zip(names, read_result(value, len(names)), strict=True)
        return listed(f"{name} {words.vp(s.vp)} ({words.essence(s.essence)})" for name, s in scores)
    move = read_move(value, len(names))
    if move.details.get("seat") is not None:
        return _describe_player_move(move, names)
    return _describe_seatless_move(move, names) or _(
        "Adjusted by hand: %(change)s", change=_describe_adjustment(move, names)
    )


def _describe_player_move(move: Move, names: Names) -> str:
    """Describe a move that names the seat that made it."""
    it, name = move.details, names[move.details["seat"]]
    match move.do:
        case "begin":
            return _(
                "%(name)s goes first. The entropy clock is at %(clock)s",
                name=name,
                clock=it["clock"],
            )
        case "play":
            paid = {"card": it["card"].name, "cost": words.cost(it["cost"])}
            return _("%(name)s played %(card)s, paying %(cost)s", name=name, **paid)
        case "pass":
            return _("%(name)s passed", name=name)
        case "destroy":
            body = words.body(it["body"], names)
            return _("%(name)s’s card destroyed %(body)s", name=name, body=body)
        case "settle":
            chosen = {"planets": len(it["planets"]), "cubes": words.cubes(it["discards"])}
            return _(
                "%(name)s settled the Account and discarded %(cubes)s (planets in orbit: "
                "%(planets)s)",
                name=name,
                **chosen,
            )
        case "plan":
            return _("%(name)s has drawn cards", name=name)
        case "collect":
            taken = [f"{words.cubes(cubes)} ({star.name})" for star, cubes in it["taken"]]
            return _("%(name)s took %(cubes)s", name=name, cubes=listed(taken) or _("nothing"))
    if not it["cubes"]:
        return _("%(name)s bought nothing", name=name)
    bought = {"cubes": words.cubes(it["cubes"]), "price": price(it["cubes"])}
    return _("%(name)s bought %(cubes)s for %(price)s Essence", name=name, **bought)


def _describe_seatless_move(move: Move, names: Names) -> str | None:
    """Describe a move that names no seat. Return None if it is an adjustment by hand."""
    it = move.details
    match move.do:
        case "plan":
            return _("Everybody has drawn cards")
        case "focus":
            return _("The Focus moved to %(body)s", body=words.body(it["body"], names))
        case "fuse":
            steps = listed(f"{words.step(step)} ×{times}" for step, times in it["steps"])
            return _("%(body)s fused %(steps)s", body=words.body(it["star"], names), steps=steps)
        case "die":
            return _("%(body)s could not fuse, and died", body=words.body(it["star"], names))
        case "learn" if it["replaces"]:
            changed = {"old": words.step(it["replaces"]), "new": words.step(it["step"])}
            return _("Fusion step changed: %(old)s is now %(new)s", **changed)
        case "learn":
            return _("New fusion step: %(step)s", step=words.step(it["step"]))
        case "forget":
            return _("Fusion step removed: %(step)s", step=words.step(it["step"]))
        case "forget_card":
            return _("%(card)s was removed from the list of cards", card=it["name"])
        case "limit":
            return _("The element limit is now %(count)s", count=it["cubes"])
    return None


def _describe_adjustment(move: Move, names: Names) -> str:
    """Describe an adjustment made by hand."""
    it = move.details
    match move.do:
        case "adjust":
            return f"{words.amount(it['what'], it['whose'], names)} {it['by']:+}"
        case "shift":
            source, target = (words.place(it[end], names) for end in ("source", "target"))
            return f"{words.cubes(it['cubes'])} · {source} → {target}"
        case "remove":
            return _("%(body)s was removed from play", body=words.body(it["body"], names))
    return _("The Focus moved to %(body)s", body=words.body(it["body"], names))
