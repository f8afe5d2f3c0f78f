"""The sentences for refusals about past games, players and whole files."""

from flask_babel import gettext as _
from flask_babel import ngettext

from companion.messages import Wording
from companion.messages.formats import day

REFUSALS: dict[str, Wording] = {
    "table_deleted": lambda d: _(
        "This game was deleted. The group’s host can bring it back from “Deleted games” in History."
    ),
    "no_rematch": lambda d: _("This game cannot have a rematch. Start a new game instead."),
    "not_a_day": lambda d: _(
        "A date must be from %(first)s to %(last)s, and written like 2026-03-14.", **d
    ),
    "not_a_time": lambda d: _("A time must be written like 20:15."),
    "ends_before_it_begins": lambda d: _("The last day must not be before the first."),
    "season_needs_dates": lambda d: _("A season needs a first day and a last day."),
    "season_name_taken": lambda d: _(
        "There is already a season called %(name)s. Choose another name.", **d
    ),
    "nothing_to_picture": lambda d: _(
        "There is nothing to draw yet. Either no game has been finished, "
        "or the games are still being counted."
    ),
    "too_many_seasons": lambda d: _("A group can have %(most)s seasons at most.", **d),
    "no_such_season": lambda d: _("That season was removed."),
    "no_such_board": lambda d: _(
        "This link to a leaderboard no longer works. Ask the group’s host for a new one."
    ),
    "place_length": lambda d: _("A place can have %(most)s characters at most.", **d),
    "note_length": lambda d: _("A note can have %(most)s characters at most.", **d),
    "details_changed": lambda d: _(
        "Somebody else has just changed that to “%(theirs)s”. "
        "Save again if you want to replace it with yours.",
        **d,
    ),
    "result_changed": lambda d: _(
        "Somebody else has just corrected this result. "
        "Save again if you want to replace their correction with yours."
    ),
    "no_such_player": lambda d: _("There is no such player in this group."),
    "name_taken": lambda d: _(
        "Another player is called %(name)s. If they are one person, merge them instead.", **d
    ),
    "merge_with_self": lambda d: _("Choose another player to merge with."),
    "shared_a_table": lambda d: _(
        "%(name)s and %(other)s sat at the same table on %(day)s, so they cannot be one person.",
        **d | {"day": day(d["day"])},
    ),
    "shared_a_deleted_table": lambda d: _(
        "%(name)s and %(other)s sat at the same table on %(day)s. That game is deleted, "
        "but it can be brought back, so they cannot be merged.",
        **d | {"day": day(d["day"])},
    ),
    "one_player_twice": lambda d: _(
        "%(name)s and %(other)s are one player in this group, but share a table on %(day)s in "
        "this file. Change one of those names in the file.",
        **d | {"day": day(d["day"])},
    ),
    "known_but_different": lambda d: ngettext(
        "%(num)s game is already here, with another date or result. It is left as it is.",
        "%(num)s games are already here, with other dates or results. They are left as they are.",
        d["count"],
    ),
    "not_confirmed": lambda d: _("Nothing was deleted. Tick the box to confirm, then try again."),
    "no_file": lambda d: _("Choose a file first."),
    "file_too_large": lambda d: _("This file is too large. The limit is %(megabytes)s MB.", **d),
    "unknown_file": lambda d: _(
        "This file is not a Companion archive, a BG Stats file or a list of BoardGameGeek plays."
    ),
    "newer_archive": lambda d: _(
        "This Companion cannot read archives of version %(version)s. "
        "Upgrade Companion, then try again.",
        **d,
    ),
    "in_table": lambda d: _("Game %(number)s of the archive: %(cause)s", **d),
    "bad_value": lambda d: _("The value of “%(field)s” is not allowed.", **d),
    "broken_log": lambda d: _(
        "This game’s list of changes is damaged. Entry %(entry)s does not fit the ones before it.",
        **d,
    ),
    "import_overtaken": lambda d: _(
        "The group changed during the import, so nothing was stored. Try again."
    ),
    "no_such_job": lambda d: _("That file is no longer available. Open “Files” and start again."),
    "job_stopped": lambda d: _(
        "The import or export was interrupted. "
        "You can safely try again, because no game is ever imported twice."
    ),
    "too_many_jobs": lambda d: _("The server is busy with other files. Try again in a minute."),
    "body_stalled": lambda d: _(
        "The upload stopped before it was complete. Check your connection, then try again."
    ),
    "too_many_files": lambda d: _(
        "Too many files were imported or exported in the last hour. Try again later."
    ),
}
