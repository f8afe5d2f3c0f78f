"""Moving a game to another group, and merging two groups."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from wtforms import BooleanField

from companion.exchange import duplicates
from companion.games.refusal import Refusal
from companion.games.shapes import text
from companion.messages.refusals import explain
from companion.store.db.models import Status
from companion.store.groups import rematch_chains
from companion.store.groups.access import roles, visits
from companion.store.ledger.history import listing
from companion.store.regrouping import matching, merging, moving
from companion.web.http import limits, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, id_field
from companion.web.pages.files import jobs
from companion.web.pages.home import to_home

pages = Blueprint("regrouping", __name__)
_NEW = "new"


class MergeForm(Form):
    into = id_field()
    confirmed = BooleanField()


class MoveForm(Form):
    source, into = id_field(), id_field()
    whole_run = BooleanField()


@pages.get("/tables/<table_id>/move")
def ask_to_move(table_id: str, notice: str | None = None) -> str:
    visit = visits.as_member(phone.token(), table_id)
    host, run = visit.host(), rematch_chains.whole(visit.table)
    return render_template(
        "pages/regrouping/move.html",
        table=visit.table,
        device=host,
        others=[other.group for other in roles.hosts_of(phone.token()) if other is not host],
        run=sum(table.status != Status.DELETED for table in listing.by_ids(run)),
        notice=notice,
    )


@pages.post("/tables/<table_id>/move")
def move(table_id: str) -> ResponseReturnValue:
    """Move a game, or its whole chain of rematches, to another group or to a new one."""
    visits.as_member(phone.token(), table_id).host()
    form = MoveForm.posted()
    try:
        if not form.into.data:
            raise Refusal("no_group_chosen")
        if not (into := None if form.into.data == _NEW else form.into.data):
            limits.check_and_count("new_tables", None)
        source = form.source.data or ""
        group_id = moving.move(table_id, phone.token(), source, into, form.whole_run.data)
    except Refusal as refusal:
        return ask_to_move(table_id, explain(refusal)), status_of(refusal)
    flash(_("The game is now in this group."))
    return to_home(group_id)


@pages.get("/groups/<group_id>/merge")
def ask_to_merge(group_id: str) -> ResponseReturnValue:
    into = roles.require_host(phone.token(), text(request.args.get("into", group_id), "into"))
    # The group is gone if the browser went back to this page after the merge.
    if not roles.device_in(group_id, phone.token()):
        return to_home(into.group_id)
    return _render_merge(group_id, into.group_id)


@pages.post("/groups/<group_id>/merge")
def merge(group_id: str) -> ResponseReturnValue:
    """Merge this group into the one that the form names, if the host has ticked to confirm."""
    form = MergeForm.posted()
    if not (into := form.into.data):
        raise Refusal("no_group_chosen")
    if not form.confirmed.data:
        return _render_merge(group_id, into, explain(Refusal("merge_not_confirmed"))), 422
    target, host = roles.require_host(phone.token(), into), roles.device_in(group_id, phone.token())
    # Comparing the games is slow, so it is done before the merge takes its locks.
    twins = duplicates.in_both_groups(roles.check_host(host).group, target.group) if host else []
    if merging.merge(phone.token(), group_id, into, twins):
        jobs.forget_group(group_id)
    flash(_("The two groups are now one."))
    return to_home(into)


def _render_merge(source_id: str, into_id: str, notice: str | None = None) -> str:
    """Render the page that previews merging two groups, and asks for confirmation."""
    source, into = (roles.require_host(phone.token(), id).group for id in (source_id, into_id))
    if source is into:
        raise Refusal("merge_with_own_group")
    twins = duplicates.in_both_groups(source, into)
    return render_template(
        "pages/regrouping/merge.html",
        source=source,
        into=into,
        games=listing.count(source_id),
        in_both=len(twins),
        stop_counting=sum(pair.stops_counting for pair in twins),
        shut_out=len(merging.shut_out(source, into, phone.token())),
        matched=matching.match(source.players, into_id),
        notice=notice,
    )
