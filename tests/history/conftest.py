import pytest

from tests.web.phones import Phone
from tests.worked_games import CLASSIC


@pytest.fixture
def club(app):
    """The host of a group called Club, on the pad of its one finished game."""
    host = Phone(app).start().play(CLASSIC)
    table = host.table
    return host.open("/").follow("Group").tap("Save", name="Club").open(table)
