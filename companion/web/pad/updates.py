"""The pads that go down a table's streams, rendered once for each language and role."""

from collections.abc import Collection, Iterator

from flask import Flask

from companion.messages.catalogues import using_language
from companion.store.db.notifications import Follower
from companion.store.groups.access import visits
from companion.store.groups.access.visits import Visit
from companion.store.ledger.entries import undoing
from companion.web.http.stream import as_lines, event
from companion.web.pad.form_tokens import SHARED
from companion.web.pad.rendering import own_parts, render_game
from companion.web.pad.snapshot import Snapshot, read_pad

_ENVIRON = {
    "REQUEST_METHOD": "GET",
    "SERVER_NAME": "",
    "SERVER_PORT": "80",
    "wsgi.url_scheme": "http",
    SHARED: True,
}


def pads_for(
    app: Flask, table_id: str, followers: Collection[Follower]
) -> tuple[int, dict[Follower, bytes]]:
    """Render a game's score page as a server-sent event for each stream that follows it.

    Return the table's version, and the events by follower. Everybody's rights are read afresh, and
    a follower who has lost them gets no event. The forms' tokens are left for the phones to fill
    in.
    """
    version, events = 0, {}
    for language in {follower.language for follower in followers}:
        asking = {follower.credential for follower in followers if follower.language == language}
        # The request is blank, so that nothing from the phone that saved can get into a pad.
        with app.request_context(dict(_ENVIRON)), using_language(language):
            for visit, its_event in _events(visits.with_credentials(table_id, asking)):
                version = visit.table.version
                events[Follower(table_id, visit.credential, language)] = its_event
    return version, events


def _events(visits: list[Visit]) -> Iterator[tuple[Visit, bytes]]:
    """Yield each visitor with a server-sent event that holds the score page and their own HTML.

    The page is rendered only once for all visitors with the same rights.
    """
    shared: dict[tuple[bool, bool], tuple[Snapshot, bytes]] = {}
    if not visits:
        return
    undoable = undoing.reversible_by(visits[0].table, [v.device for v in visits if v.device])
    for visit in visits:
        if (role := (visit.device is None, visit.may_write)) not in shared:
            table = read_pad(visit)
            shared[role] = table, as_lines(render_game("pad", table, drawn_by_scripts=True))
        table, pad = shared[role]
        yield visit, event(table.version, pad, own=own_parts(visit, table, undoable))
