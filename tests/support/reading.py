"""Reading a file without a database."""

import io
from contextlib import suppress

import pytest
from flask import Flask
from flask_babel import Babel

from companion.exchange import formats
from companion.exchange.contents import Choices, Remarks
from companion.games.refusal import Refusal
from companion.messages.refusals import explain

WORDS = Flask(__name__)
Babel(WORDS)


def read(*rows, remarks=None, **choices):
    data = rows[0] if isinstance(rows[0], bytes) else "\n".join(rows).encode()
    return list(formats.read(io.BytesIO(data), remarks or Remarks(), Choices(**choices)).games)


def results(*rows, **choices):
    """Each game in a line, with a star on each winner."""
    return [
        " ".join(
            f"{name} {game.standings.totals[seat]}{'*' * (seat in game.standings.winners)}"
            for seat, name in enumerate(game.names)
        )
        for game in read(*rows, **choices)
    ]


def warnings(*rows, **choices):
    read(*rows, remarks=(remarks := Remarks()), **choices)
    return [in_words(warning) for warning in remarks.warnings]


def doubts(*rows, **choices):
    """The codes of the doubts about a sheet, even if it is then refused."""
    with suppress(Refusal):
        read(*rows, remarks=(remarks := Remarks()), **choices)
    return [doubt.code for doubt in remarks.sheet.doubts]


def in_words(refusal):
    with WORDS.test_request_context():
        return explain(refusal)


def why_not(*rows, **choices):
    with pytest.raises(Refusal) as caught:
        read(*rows, **choices)
    return in_words(caught.value)
