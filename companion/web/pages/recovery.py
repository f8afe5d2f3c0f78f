"""Making a recovery link, and the ways for a host to get their group back."""

import re
import unicodedata
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import IntegerField, StringField
from wtforms.validators import Optional

from companion.games.refusal import Refusal
from companion.messages.refusals import explain
from companion.store.groups import groups, recovery
from companion.store.groups.access import roles, secret_links
from companion.web.http import links, phone
from companion.web.http.errors import status_of
from companion.web.http.forms import Form, id_field
from companion.web.pages.home import to_home

pages = Blueprint("recovery", __name__)
_PASTED = re.compile(r"(?:^|/recover/|/rescue/)([\w-]{24})(?![\w-])", re.ASCII)


class LinkForm(Form):
    edition = IntegerField(validators=[Optional()])


class DeclineForm(Form):
    table = id_field()


class PasteForm(Form):
    link = StringField(default="")

    @property
    def token(self) -> str:
        """The recovery token in the pasted text, ignoring the link's host and any other words."""
        if found := _PASTED.findall(unicodedata.normalize("NFKC", self.link.data or "").strip()):
            return str(found[-1])
        raise Refusal("not_a_recovery_link")


@pages.get("/groups/<group_id>/recovery")
def show_link(group_id: str) -> str:
    """Show the page for the group's recovery link, with the link if this phone made it."""
    group = roles.require_host(phone.token(), group_id).group
    token = recovery.link_made_by(group, phone.token())
    link = token and links.shared_link("recovery.recover", token)
    return render_template("pages/recovery/link.html", group=group, link=link)


@pages.post("/groups/<group_id>/recovery")
def make_link(group_id: str) -> ResponseReturnValue:
    """Make a new recovery link for the group, and redirect to the page that shows it."""
    recovery.make_link(group_id, phone.token(), LinkForm.posted().edition.data)
    return redirect(url_for(".show_link", group_id=group_id), 303)


@pages.post("/groups/<group_id>/recovery/decline")
def decline(group_id: str) -> ResponseReturnValue:
    """Record that the host wants no recovery link, and go back to the pad or to Home."""
    group, table_id = (
        roles.require_host(phone.token(), group_id).group,
        DeclineForm.posted().table.data,
    )
    recovery.decline(group)
    if table_id:
        return redirect(url_for("tables.pad", table_id=table_id), 303)
    return to_home(group_id)


@pages.get("/recover")
def ways_back(**context: Any) -> str:
    """Show the ways to get a lost group back, with a box for pasting a recovery link."""
    return render_template("pages/recovery/ways_back.html", **context)


@pages.post("/recover")
def paste_link() -> ResponseReturnValue:
    """Redirect to the pasted recovery or rescue link, or show why it does not work."""
    form = PasteForm.posted()
    try:
        if "/rescue/" in (form.link.data or ""):
            secret_links.find_rescue(form.token, phone.token())
            return redirect(url_for(".rescue", token=form.token), 303)
        secret_links.group_to_recover(form.token)
    except Refusal as refusal:
        return ways_back(pasted=form.link.data, notice=explain(refusal)), status_of(refusal)
    return redirect(url_for(".recover", token=form.token), 303)


@pages.get("/recover/<token>")
def recover(token: str) -> str:
    """Ask whether to become a host of the recovery link's group.

    Opening the link changes nothing, so that a chat app that previews it does not become a host.
    """
    return render_template(
        "pages/recovery/recover.html", group=secret_links.group_to_recover(token)
    )


@pages.post("/recover/<token>")
def become_host(token: str) -> ResponseReturnValue:
    """Make this phone a host of the recovery link's group."""
    return to_home(recovery.recover(token, phone.token()).id)


@pages.get("/rescue/<token>")
def rescue(token: str, notice: str | None = None) -> ResponseReturnValue:
    """Show the groups that this one-time link can make the phone a host of.

    Go to Home instead if this phone has used it. The server prints such a link when its address has
    changed.
    """
    if secret_links.find_rescue(token, phone.token()).used_by:
        return redirect(url_for("home.home"), 303)
    largest_first = sorted(groups.every_group(), key=lambda row: -row[1])
    page = render_template("pages/recovery/rescue.html", groups=largest_first, notice=notice)
    return page, 422 if notice else 200


@pages.post("/rescue/<token>")
def use_rescue(token: str) -> ResponseReturnValue:
    """Use up a rescue link to make this phone a host of the ticked groups."""
    secret_links.find_rescue(token, phone.token())
    if not (chosen := [group for group, _ in groups.every_group() if group.id in request.form]):
        return rescue(token, explain(Refusal("no_group_chosen")))
    recovery.use_rescue(token, phone.token(), chosen)
    return to_home(chosen[0].id)
