"""The server for hall.py: Companion as `companion serve` runs it, plus a baseline under /floor.

The baseline, or floor, is the least that any such app must do: commit one row and notify, then
read that row.
"""

import sys
from functools import partial
from pathlib import Path

from flask import Flask, Response, request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import func, select
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from companion.server import serving
from companion.store.db.engines import (
    configure_sqlite,
    is_sqlite,
    pool_options,
    set_journal,
    sqlite_url,
)
from companion.store.groups.access import roles
from companion.web.app import create_app
from companion.web.http.stream import HANDOVER, event


def floor_app(folder: Path, companion: Flask) -> Flask:
    app, url = Flask("floor"), companion.config["SQLALCHEMY_DATABASE_URI"]
    if is_sqlite(url):
        set_journal(url := sqlite_url(folder / "floor.sqlite"), "WAL")
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=pool_options(url))
    db = SQLAlchemy(app)

    class Row(db.Model):
        id = db.Column(db.String, primary_key=True)
        version = db.Column(db.Integer)

    with app.app_context():
        configure_sqlite(db.engine)  # Its writes are then as durable as Companion's.
        db.create_all()

    # On PostgreSQL, the server would end a stream whose phone it does not know.
    token = companion.test_client().post("/api/tables", json={"players": ["A", "B"]}).json["token"]
    with companion.app_context():
        credential = roles.require_member(token).id

    @app.put("/<id>")
    def save(id):
        db.session.connection(execution_options={"writing": True})
        db.session.merge(Row(id=id, version=request.json))
        if not is_sqlite(url):
            db.session.execute(select(func.pg_notify("companion", f"entry {id} {request.json}")))
        db.session.commit()
        companion.extensions["streams"].announce(id, request.json)
        return {}

    @app.get("/<id>")
    def read(id):
        return {"version": db.session.get(Row, id).version}

    @app.get("/<id>/stream")
    def stream(id):
        return Response(iter([event(0)]), headers={HANDOVER: f"0 {id} {credential}"})

    return app


def make_app(folder: Path) -> Flask:
    app = create_app(folder)
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/floor": floor_app(folder, app)})
    return app


if __name__ == "__main__":
    make, workers = partial(make_app, Path(sys.argv[1])), int(sys.argv[2])
    app, listener = make(), serving.listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    serving.serve(make if workers > 1 else lambda: app, listener, workers=workers)
