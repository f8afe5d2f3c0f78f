"""Reading plays of our games from a page saved from BoardGameGeek's XML API, as results only."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from companion.exchange.contents import LocatedRefusal, Remarks
from companion.exchange.limits import LARGEST_XML
from companion.exchange.past_game import PastGame, Person
from companion.exchange.plays import PlayCleaner, our_game
from companion.exchange.typed import excerpt, normalise
from companion.games.refusal import Refusal
from companion.games.result import MOST_SEATS, RESULT
from companion.store.dates import read_day
from companion.store.errors import TooLarge

_ANONYMOUS = ("?", "anonymous", "anonymousplayer")


def read(data: bytes, remarks: Remarks, undated: date | None) -> Iterator[PastGame]:
    """Yield the plays of our games in BoardGameGeek XML.

    `undated` dates those that have no date.
    """
    root, cleaner = _parse_xml(data), PlayCleaner(remarks)
    plays, total = root.findall("play"), root.get("total", "")
    if total.isdecimal() and len(total) < 10 and int(total) > len(plays):
        remarks.warn(Refusal("some_plays", count=len(plays), total=int(total)))
    accounts = _names_of_accounts(root)
    for number, play in enumerate(plays, 1):
        cleaner.play, item = excerpt(play.get("id", str(number))), play.find("item")
        if item is None or not (game := our_game(item.get("objectid", ""), [item.get("name", "")])):
            remarks.other_games += 1
        elif past := _result(game, play, cleaner, undated, accounts):
            yield past


def _parse_xml(data: bytes) -> Element:
    if len(data) > LARGEST_XML:
        raise TooLarge("xml_too_large", megabytes=LARGEST_XML // 10**6)
    try:
        root: Element = fromstring(data.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal("xml_with_dtd") from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal("not_xml", why=str(error)[:100]) from None
    if root.tag != "plays":
        raise Refusal("unknown_file")
    return root


def _name_of(player: Element) -> str:
    return player.get("name", "").strip() or player.get("username", "")


def _names_of_accounts(root: Element) -> dict[str, str]:
    """Return the name that the file most often gives each account, by its user id."""
    given = defaultdict[str, Counter[str]](Counter)
    for player in root.iterfind("play/players/player"):
        if player.get("userid", "").strip("0") and (name := player.get("name", "").strip()):
            given[player.get("userid", "")][name] += 1
    return {id: names.most_common(1)[0][0] for id, names in given.items()}


def _result(
    game: str,
    play: Element,
    cleaner: PlayCleaner,
    undated: date | None,
    accounts: Mapping[str, str],
) -> PastGame | None:
    """Return a play as a result-only game, or warn and return None without players or a date."""
    if len(players := play.findall("players/player")) > MOST_SEATS:
        raise LocatedRefusal(
            "in_play", Refusal("too_many_seats", most=MOST_SEATS), play=cleaner.play
        )
    if not players or not (day := _day(play) or undated):
        cleaner.remarks.undated += bool(players)
        cleaner.warn(Refusal("play_without_date" if players else "play_without_players"))
        return None
    ids = [one.get("userid", "") for one in players]
    # People also log a partner under their own account, and then only the names tell them apart.
    names = [
        cleaner.name((ids.count(id) == 1 and accounts.get(id)) or _name_of(one))
        for id, one in zip(ids, players, strict=True)
    ]
    totals = [cleaner.score(player.get("score")) for player in players]
    winners = [seat for seat, player in enumerate(players) if player.get("win") == "1"]
    return PastGame(
        game,
        seats=tuple(map(Person, names)),
        options={},
        cells={RESULT: {"totals": totals, "winners": winners}},
        day=day,
        result_only=True,
        guests=[seat for seat, name in enumerate(names) if normalise(name) in _ANONYMOUS],
        abandoned=play.get("incomplete") == "1",
        ignored=play.get("nowinstats") == "1",
        place=cleaner.place(play.get("location", "")),
        note=cleaner.note(play.findtext("comments", "")),
        uuid=str(uuid5(NAMESPACE_URL, f"bgg/play/{id}")) if (id := play.get("id")) else None,
    )


def _day(play: Element) -> date | None:
    """Return the play's date, or None if it is invalid. The site writes 0000-00-00 for no date."""
    try:
        return read_day(play.get("date", ""))
    except Refusal:
        return None
