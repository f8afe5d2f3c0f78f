"""Companion as `companion serve` runs it, with the floor beside it under /floor.

The floor is the least that any such app must do: commit one row and notify, then read that row.
"""

import sys
from pathlib import Path

from flask import Flask, Response, request
from flask_sqlalchemy import SQLAlchemy
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from companion.server import serving
from companion.store.db.engines import set_journal, sqlite_url, tune
from companion.web.app import create_app
from companion.web.http.stream import HANDOVER, event


def floor_app(folder: Path, companion: Flask) -> Flask:
    app, url = Flask("floor"), sqlite_url(folder / "floor.sqlite")
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    db = SQLAlchemy(app)

    class Row(db.Model):
        id = db.Column(db.String, primary_key=True)
        version = db.Column(db.Integer)

    set_journal(url, "WAL")
    with app.app_context():
        tune(db.engine)  # As durable as Companion's.
        db.create_all()

    @app.put("/<id>")
    def save(id):
        db.session.connection(execution_options={"writing": True})
        db.session.merge(Row(id=id, version=request.json))
        db.session.commit()
        companion.extensions["streams"].announce(f"floor-{id}", request.json)
        return {}

    @app.get("/<id>")
    def read(id):
        return {"version": db.session.get(Row, id).version}

    @app.get("/<id>/stream")
    def stream(id):
        return Response(iter([event(0)]), headers={HANDOVER: f"floor-{id} anybody 0"})

    return app


if __name__ == "__main__":
    app = create_app(folder := Path(sys.argv[1]))
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/floor": floor_app(folder, app)})
    listener = serving.listen("127.0.0.1", 0)
    print(listener.getsockname()[1], flush=True)
    serving.serve(lambda: app, listener)
