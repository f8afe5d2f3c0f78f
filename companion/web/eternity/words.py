"""Scores, cells and moves in words."""

from collections.abc import Mapping, Sequence

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.game import split_cell
from companion.games.eternity.options import DealerRule, read_options
from companion.games.eternity.pad import Pad
from companion.games.eternity.tally import Tally
from companion.games.game import Cell, Value
from companion.web.formats import listed


def suit_name(suit: str) -> str:
    return {"sea": _("Sea"), "sky": _("Sky"), "earth": _("Earth")}[suit]


def tricks(count: int) -> str:
    return ngettext("%(num)s trick", "%(num)s tricks", count)


def trees(count: int) -> str:
    return ngettext("%(num)s tree", "%(num)s trees", count)


def planted(count: int) -> str:
    return ngettext("%(num)s planted", "%(num)s planted", count)


def tally_text(tally: Tally) -> str:
    return _("%(tricks)s, %(trees)s", tricks=tricks(tally.tricks), trees=trees(tally.trees))


def trick_sum(counted: int, total: int) -> str:
    return _("%(counted)s of %(total)s tricks", counted=counted, total=total)


def why_score(tally: Tally, bonus: int) -> str:
    details = {"trees": trees(tally.trees), "bonus": bonus, "points": tally.score(bonus)}
    if tally.harmony:
        return _("%(trees)s + %(bonus)s harmony = %(points)s", **details)
    if tally.unplanted:
        return ngettext(
            "%(num)s tree unplanted: %(points)s",
            "%(num)s trees unplanted: %(points)s",
            tally.unplanted,
            **details,
        )
    return _("%(trees)s, no harmony = %(points)s", **details)


def mode(options: Mapping[str, Value]) -> str:
    target = read_options(options).target
    return _("First to %(target)s", target=target) if target else _("Classic")


def named(seats: Sequence[int], names: Sequence[str]) -> str:
    return listed(names[seat] for seat in seats)


def who_deals(pad: Pad, number: int, names: Sequence[str]) -> str:
    dealers = pad.dealers(number)
    if len(dealers) > 1:
        return _("The oldest of %(names)s deals and leads.", names=named(dealers, names))
    if dealers:
        return _("%(name)s deals and leads.", name=names[dealers[0]])
    if number == 1:
        return _("The wisest deals and leads: you decide who.")
    if pad.options.dealer is DealerRule.LAST_TRICK:
        return _("Whoever won the last trick deals and leads.")
    return _("The last round’s lowest scorer deals and leads.")


def cell_name(cell: Cell, names: Sequence[str]) -> str:
    match split_cell(cell):
        case number, ["seat", seat]:
            return _("%(name)s, round %(round)s", name=names[int(seat)], round=number)
        case number, ["last_trick"]:
            return _("Last trick of round %(round)s", round=number)
        case number, _path:
            return _("Round %(round)s", round=number)


def undo_label(cell: Cell) -> str:
    return _("Undo my round %(round)s", round=split_cell(cell)[0])


def cell_value(cell: Cell, value: Value, names: Sequence[str]) -> str:
    match split_cell(cell)[1][0]:
        case "seat":
            return tally_text(Tally(**value))
        case "last_trick":
            return str(names[value])
        case "anyway":
            return _("impossible trees, recorded anyway")
        case _:
            return _move(value, names)


def _move(move: Value, names: Sequence[str]) -> str:
    match move:
        case {"do": "board", "suit": suit}:
            return _("%(suit)s joined the trump board", suit=suit_name(suit))
        case {"do": "lead", "seat": seat}:
            return _("%(name)s led the first trick", name=names[seat])
        case {"do": "pledge", "seat": seat, "suit": suit, "trees": count}:
            return _(
                "%(name)s pledged %(suit)s for %(trees)s",
                name=names[seat],
                suit=suit_name(suit),
                trees=trees(count),
            )
        case {"do": "win", "seat": seat}:
            return _("%(name)s won the trick", name=names[seat])
        case _:
            return _("Back to plain entry")
