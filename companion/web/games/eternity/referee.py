"""The Referee page, and stepping through a round: real, witnessed or played by bots."""

import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self
from urllib.parse import urlencode

import wtforms
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import IntegerField
from wtforms.validators import NumberRange, Optional

from companion import referee
from companion.games.eternity.card_play import CardPlay
from companion.games.eternity.cards import Suit
from companion.games.eternity.deal import DEALS
from companion.games.eternity.tally import Tally
from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.referee.eternity.bots import BOTS
from companion.referee.eternity.round import view_of
from companion.store.ledger.sheet import read_sheet
from companion.web.games.eternity import words
from companion.web.games.eternity.chips import tally_chips
from companion.web.games.eternity.round_form import SeatRow
from companion.web.http.forms import check, choice_field
from companion.web.http.visits import url_at, visit_of

pages = Blueprint("referee", __name__)


class RefereeForm(wtforms.Form):
    """It changes nothing, so it travels in the address."""

    players = IntegerField(validators=[NumberRange(min(DEALS), max(DEALS))], default=4)
    leader = IntegerField(validators=[Optional()])
    last_trick = IntegerField(validators=[Optional()])
    bot = choice_field(BOTS, default="steady")
    seed = IntegerField(validators=[Optional()])

    rows: list[SeatRow]

    @classmethod
    def asked(cls) -> Self:
        form = cls(request.args)
        check(form)
        seats = range(form.players.data or 0)
        form.rows = [SeatRow(request.args, prefix=f"seats-{seat}") for seat in seats]
        for row in form.rows:
            check(row)
        return form

    def tallies(self) -> list[Tally]:
        return [row.edit(seat).now for seat, row in enumerate(self.rows)]


@pages.get("/referee")
def ask() -> str:
    return _render_form(RefereeForm.asked())


@pages.get("/referee/verdict")
def verdict() -> ResponseReturnValue:
    form = RefereeForm.asked()
    names = _numbered(len(form.rows))
    try:
        cards = _witness(tuple(form.tallies()), form.leader.data, form.last_trick.data, tuple(Suit))
    except Refusal as refusal:
        return _render_form(form, refused=explain(refusal, names)), 422
    back = f"{url_for('.ask')}?{_query()}"
    return _render_replay(cards, names, "verdict", back)


@pages.get("/referee/bots")
def watch_bots() -> ResponseReturnValue:
    form = RefereeForm.asked()
    players, seed, bot = len(form.rows), form.seed.data, str(form.bot.data)
    if seed is None:
        return redirect(url_for(".watch_bots", players=players, bot=bot, seed=secrets.randbits(24)))
    round = referee.play_round(referee.deal(players, seed), seed, bot=bot)
    back = url_for(".ask", players=players)
    return _render_replay(view_of(round).table, _numbered(players), "bots", back)


@pages.get("/tables/<table_id>/rounds/<int(min=1, max=9999):number>/replay")
@pages.get("/watch/<token>/rounds/<int(min=1, max=9999):number>/replay")
def replay(number: int, **address: str) -> str:
    visit = visit_of(**address, rules="eternity")
    round = read_sheet(visit.table).state.round(number)
    if not round.filled:
        raise Refusal("round_unfinished", round=number)
    real = round.cards_as_played
    tiles = round.tracking.board.tiles
    cards = real or _witness(round.entered, round.leader, round.last_trick, tiles)
    source, back = "real" if real else "witness", url_at(visit, "tables.pad")
    return _render_replay(cards, visit.table.names, source, back)


@lru_cache(maxsize=256)
def _witness(
    tallies: tuple[Tally, ...], leader: int | None, last_trick: int | None, tiles: tuple[Suit, ...]
) -> CardPlay:
    tricks, trees = zip(*tallies, strict=True)
    round = referee.witness(tricks, trees, leader=leader, last_trick=last_trick, tiles=tiles)
    return view_of(round).table


def _numbered(players: int) -> list[str]:
    return [_("Player %(number)s", number=seat + 1) for seat in range(players)]


def _query() -> str:
    """What was asked, whatever the step."""
    return urlencode([item for item in request.args.items() if item[0] != "step"])


def _render_form(form: RefereeForm, **context: Any) -> str:
    players = len(form.rows)
    return render_template(
        "games/eternity/referee.html",
        form=form,
        names=_numbered(players),
        deals=DEALS,
        tally_chips=tally_chips,
        words=words,
        **context,
    )


def _render_replay(cards: CardPlay, names: Sequence[str], source: str, back: str) -> str:
    plays = cards.plays
    step = min(max(request.args.get("step", 0, type=int), 0), len(plays))
    return render_template(
        "games/eternity/replay.html",
        before=cards.rewound(max(step - 1, 0)),
        now=cards.rewound(step),
        to_come=plays[step:],
        step=step,
        query=_query(),
        names=names,
        source=source,
        back=back,
        words=words,
    )
