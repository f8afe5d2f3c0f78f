"""Taking an import back."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from companion.store.groups.access import roles
from companion.store.imports import leases, undoing
from companion.store.ledger.history import listing
from companion.web.http import phone
from companion.web.pages.files import jobs

pages = Blueprint("undoing", __name__, url_prefix="/groups/<group_id>/imports/<import_id>/undo")
_MOST_LISTED = 50
_MOST_ERASED_AT_ONCE = 200


@pages.get("")
def ask(group_id: str, import_id: str) -> str:
    """Say what undoing an import would remove, and which of its games were changed since."""
    host = roles.require_host(phone.token(), group_id)
    past = undoing.find(import_id, group_id)
    changed = undoing.changed_since(past)
    return render_template(
        "pages/files/undo.html",
        device=host,
        past=past,
        games=undoing.count_games(past),
        changed=sorted(listing.by_ids(changed[:_MOST_LISTED]), key=lambda table: table.played_at),
        changed_in_all=len(changed),
        takes_the_group=undoing.takes_the_group(past),
    )


@pages.post("")
def undo(group_id: str, import_id: str) -> ResponseReturnValue:
    """Undo an import, unless that is done already. A large one is erased in the background."""
    roles.require_host(phone.token(), group_id)
    for past in (each for each in undoing.imports_of(group_id) if each.id == import_id):
        undoing.undo(past.id)
        if undoing.count_games(past) <= _MOST_ERASED_AT_ONCE:
            leases.clear_dead()
    flash(_("The import was undone."))
    if roles.device_in(group_id, phone.token()):
        return redirect(url_for("files.show", group_id=group_id), 303)
    jobs.forget_group(group_id)
    return redirect(url_for("home.home"), 303)
