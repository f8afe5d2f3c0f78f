"""Getting about a phone's groups."""

from tests.support.worked_games import DEAD_HEAT


def group_page(phone):
    return phone.open("/").follow("Group")


def page_of(phone, name):
    return group_page(phone).follow(name)


def player_id(phone, name):
    return page_of(phone, name).path.rpartition("/")[2]


def found_group(phone, name, players=("Kim", "Lou")):
    """Leaves the phone on the pad of that new group's one finished game."""
    typed = {f"names-{seat}": player for seat, player in enumerate(players)}
    table = phone.open("/new?group=new").tap("Start", **typed).play(DEAD_HEAT).table
    return group_page(phone).tap("Save", name=name).open(table)


def leaders(phone):
    return phone.open("/").follow("Leaderboard").texts("#leaders bdi")


def token_for(host, name="Script", **fields):
    page = host.open(f"/groups/{host.group_id}").tap("Make a token", name=name, **fields)
    return page.texts("#token")[0]
