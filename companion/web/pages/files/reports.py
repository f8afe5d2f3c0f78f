"""Turning what reading a file gave into the short report that its page shows."""

from itertools import islice

from companion.exchange.contents import Contents, Remarks
from companion.exchange.importing import Report
from companion.exchange.reading import SheetReport
from companion.exchange.typed import excerpt, normalise
from companion.messages.doubts import explain_doubt
from companion.messages.refusals import explain
from companion.store.db.models import Group
from companion.store.names import dictionary_order, look_alike, name_key
from companion.web.pages.files.job_status import (
    ImportReport,
    PlayerSummary,
    PreviewedGame,
    Question,
    SheetView,
)

_MOST_LISTED = 50
_MOST_PLAYERS = 200
_MOST_COLUMNS = 200
_MOST_LOOK_ALIKES = 3


def import_report(
    contents: Contents, group: Group | None, report: Report, remarks: Remarks
) -> ImportReport:
    warnings, players = report.warnings + remarks.warnings, _summaries(report)
    first_games = sorted(report.games, key=lambda game: game["known"])[:_MOST_LISTED]
    newcomers = report.new_players[:_MOST_LISTED]
    return ImportReport(
        group_id=group.id if group else None,
        format=contents.format,
        total=len(report.games),
        added=report.added,
        known=report.known,
        skipped=remarks.other_games,
        undated=remarks.undated,
        names=[player.name for player in players[:_MOST_LISTED]],
        new_players=newcomers,
        look_alikes=_look_alikes([*contents.same_players, *newcomers], group) if group else {},
        players=players[:_MOST_PLAYERS],
        more_players=len(players[_MOST_PLAYERS:]),
        new_seasons=report.new_seasons,
        new_sittings=report.new_sittings,
        import_id=report.import_id,
        first_games=[PreviewedGame.model_validate(game) for game in first_games],
        warnings=[explain(warning) for warning in warnings[:_MOST_LISTED]],
        more_warnings=max(len(warnings) - _MOST_LISTED, 0) + remarks.more_warnings,
    )


def _summaries(report: Report) -> list[PlayerSummary]:
    """Return each player's games, wins and best score in the whole file, the most games first."""
    players: dict[str, PlayerSummary] = {}
    for game in report.games:
        for seat, (name, total) in enumerate(zip(game["players"], game["totals"], strict=True)):
            if not (own := players.get(key := name_key(name))):
                own = players[key] = PlayerSummary(name=name, games=0, wins=0, best=None)
            own.games, own.wins = own.games + 1, own.wins + (seat in game["winners"])
            own.best = max((each for each in (own.best, total) if each is not None), default=None)
    return sorted(
        players.values(), key=lambda player: (-player.games, dictionary_order(player.name))
    )


def _look_alikes(names: list[str], group: Group) -> dict[str, dict[str, str]]:
    """Return, for each name that has any, the group's players whose names look like it."""
    found = {}
    for name in names:
        alike = (one for one in group.players if look_alike(normalise(name), normalise(one.name)))
        nearest_first = sorted(alike, key=lambda one: normalise(one.name) != normalise(name))
        found[name] = {one.id: one.name for one in nearest_first[:_MOST_LOOK_ALIKES]}
    return {name: players for name, players in found.items() if players}


def sheet_view(sheet: SheetReport) -> SheetView:
    header = sheet.reading.header
    width = min(len(header.headings), _MOST_COLUMNS)
    return SheetView(
        header_row=header.number,
        headings=list(map(excerpt, header.headings[:width])),
        roles=list(header.roles[:width]),
        rows=sheet.reading.rows,
        sample={
            number: [excerpt(cell) for cell in islice([*cells, *[""] * width], width)]
            for number, cells in sheet.sample.items()
            if any(cells)
        },
        left_out=sheet.left_out[:_MOST_LISTED],
        skipped_by_hand=[number for number, kept in sheet.reading.row_choices.items() if not kept],
        questions=[
            Question(
                code=each.code,
                said=explain_doubt(each),
                row=each.details.get("row"),
                place=each.details.get("place"),
            )
            for each in sheet.doubts
        ],
    )
