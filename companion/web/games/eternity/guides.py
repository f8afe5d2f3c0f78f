"""The pages that explain how to play Eternity, and what each player needs to win."""

import re

from flask import Blueprint, render_template, request, url_for
from flask_babel import gettext as _
from flask_babel import ngettext

from companion.games.eternity import lesson
from companion.games.eternity.board import Board
from companion.games.eternity.cards import RANKS, Suit
from companion.games.eternity.chances import Chance
from companion.games.eternity.closest_call import closest_call
from companion.games.eternity.deal import DEALS, STARTING_CARDS
from companion.games.eternity.game import ETERNITY
from companion.games.eternity.options import CLASSIC_BONUSES, RACE_BONUS, USUAL_TARGET
from companion.web.games.eternity.screen import SCREEN
from companion.web.http.visits import visit_of
from companion.web.pad.rendering import render_game
from companion.web.pad.snapshot import read_table

pages = Blueprint("guides", __name__)
_LOCAL_PATH = re.compile(r"(/[\w-]+)+", re.ASCII)


@pages.get("/how-to-play")
def how_to_play() -> str:
    """Show Eternity's rules without a table. `?back=` is used only if it is a path on this site."""
    back = request.args.get("back", "")
    return render_template(
        "games/eternity/rules.html",
        back=back if _LOCAL_PATH.fullmatch(back) else url_for("home.home"),
        **SCREEN.context(ETERNITY.start(len(lesson.NAMES), {})),
    )


@pages.app_template_global()
def eternity_guide() -> dict[str, object]:
    """Return the numbers and the worked examples that the rules page shows."""
    board = Board(tuple(Suit)).add(Suit.SKY, Suit.EARTH)
    pledged = [play.card.suit for play in lesson.TRICK.plays if play.pledge]
    return {
        "ranks": RANKS,
        "deals": list(DEALS.values()),
        "starting_cards": STARTING_CARDS,
        "classic_bonuses": CLASSIC_BONUSES,
        "race_bonus": RACE_BONUS,
        "usual_target": USUAL_TARGET,
        "names": lesson.NAMES,
        "board": board,
        "trick": lesson.TRICK,
        "board_after_the_trick": board.add(*pledged),
        "tallies": lesson.TALLIES,
    }


@pages.get("/tables/<table_id>/chances")
@pages.get("/watch/<token>/chances")
def chances(**address: str) -> str:
    """Show what each player needs in order to win.

    For a finished game, show where one tree more or fewer would have changed the winner.
    """
    table = read_table(visit_of(rules="eternity", **address))
    return render_game("chances", table, call=closest_call(table.state.game_state), needs=_needs)


def _needs(chance: Chance) -> str:
    """Say what a player needs to win, like "3 planted trees, or harmony with 2 or more tricks"."""
    ways = []
    if chance.trees:
        ways.append(ngettext("%(num)s planted tree", "%(num)s planted trees", chance.trees))
    if chance.harmony:
        ways.append(_("harmony with %(tricks)s or more tricks", tricks=chance.harmony))
    elif chance.harmony == 0:
        ways.append(_("harmony with any number of tricks"))
    return _("%(one)s, or %(other)s", one=ways[0], other=ways[1]) if len(ways) > 1 else ways[0]
