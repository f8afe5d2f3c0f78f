"""What the coach says: the play that it advises, and a reason that comes from its figures."""

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity.following import Play
from companion.messages.formats import tenths
from companion.messages.games.eternity_cards import card_name
from companion.referee.eternity.review import NOTICEABLE, Comparison


def advice(play: Play) -> str:
    if play.pledge:
        return _("Pledge your %(card)s.", card=card_name(play.card))
    return _("Play your %(card)s.", card=card_name(play.card))


def chosen(play: Play, name: str | None) -> str:
    """Say what the named player did, or what the reader did if there is no name."""
    card = card_name(play.card)
    if name is None and play.pledge:
        return _("You pledged %(card)s.", card=card)
    if name is None:
        return _("You played %(card)s.", card=card)
    if play.pledge:
        return _("%(name)s pledged %(card)s.", name=name, card=card)
    return _("%(name)s played %(card)s.", name=name, card=card)


def better(play: Play) -> str:
    if play.pledge:
        return _("It was better to pledge %(card)s.", card=card_name(play.card))
    return _("It was better to play %(card)s.", card=card_name(play.card))


def reason(comparison: Comparison) -> str:
    """Say why the best play beats the other one: by its chance of harmony, or else its points."""
    _view, best, other = comparison
    if best.play == other.play:
        return _("It is the only play that the rules allow.")
    if comparison.cost < NOTICEABLE:
        return _("Your choice makes little difference here.")
    doing = _doing(other.play, same_card=other.play.card == best.play.card)
    often, less_often = round(10 * best.harmony), round(10 * other.harmony)
    if often - less_often < 2:  # Rounding alone can make a gap of one.
        return _(
            "That scores about %(points)s points on average, and %(doing)s only %(fewer)s points.",
            points=tenths(best.points),
            doing=doing,
            fewer=tenths(other.points),
        )
    if not less_often:
        return _(
            "That ends in harmony about %(often)s times in 10, and %(doing)s hardly ever.",
            often=often,
            doing=doing,
        )
    return _(
        "That ends in harmony about %(often)s times in 10, "
        "and %(doing)s only %(less_often)s in 10.",
        often=often,
        doing=doing,
        less_often=less_often,
    )


def cost(comparison: Comparison) -> str:
    points = max(1, round(comparison.cost))
    return ngettext("Cost about %(num)s point", "Cost about %(num)s points", points)


def _doing(play: Play, same_card: bool) -> str:
    """Return a phrase such as "playing it" or "pledging Sky 7"."""
    if same_card:
        return _("pledging it") if play.pledge else _("playing it")
    if play.pledge:
        return _("pledging %(card)s", card=card_name(play.card))
    return _("playing %(card)s", card=card_name(play.card))
