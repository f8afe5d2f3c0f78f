"""The sentences for errors and warnings about a spreadsheet or another app's file."""

from flask_babel import gettext as _

from companion.messages import Wording
from companion.messages.formats import day, listed

_PLACES: dict[str, Wording] = {
    "in_row": lambda d: _("Row %(row)s: %(cause)s", **d),
    "in_round": lambda d: _("Row %(row)s and the rest of its round: %(cause)s", **d),
    "in_column": lambda d: _("Row %(row)s, column “%(column)s”: %(cause)s", **d),
    "in_match": lambda d: _("Row %(row)s, in the match of %(players)s: %(cause)s", **d),
    "in_play": lambda d: _("Play %(play)s: %(cause)s", **d),
}

_FILES: dict[str, Wording] = {
    "cell_overflows": lambda d: _(
        "A cell is formatted as a date or a duration, but its number is far too large for that. "
        "Format it as a number, or save the sheet as “CSV UTF-8”."
    ),
    "unreadable_workbook": lambda d: _(
        "This workbook is damaged, has a password, or is another kind of file. "
        "Save it again as .xlsx, or as “CSV UTF-8”."
    ),
    "several_sheets": lambda d: _(
        "More than one sheet has scores (%(sheets)s). Import them one at a time.",
        sheets=listed(d["sheets"]),
    ),
    "no_such_sheet": lambda d: _(
        "This workbook has no sheet called “%(name)s”. Choose from %(sheets)s.",
        name=d["name"],
        sheets=listed(d["sheets"]),
    ),
    "no_such_encoding": lambda d: _("There is no encoding called “%(encoding)s”.", **d),
    "wrong_encoding": lambda d: _(
        "This file cannot be read with the text encoding “%(encoding)s”. Choose another encoding.",
        **d,
    ),
    "xml_with_dtd": lambda d: _(
        "This looks like a saved web page, because it has a DTD or entities. "
        "Save your plays as a plain XML file instead."
    ),
    "not_xml": lambda d: _("This XML file cannot be read: %(why)s", **d),
    "date_missing": lambda d: _("The game in row %(row)s has no date.", **d),
    "binary_file": lambda d: _(
        "Companion cannot read this kind of file. "
        "Choose a spreadsheet, a BG Stats file or a Companion archive."
    ),
    "unknown_encoding": lambda d: _(
        "The text in this file cannot be read, because its encoding is unknown or mixed. "
        "In your spreadsheet program, save it again as “CSV UTF-8”."
    ),
    "no_header": lambda d: _(
        "This file has no row of column headings. Add a first row such as: %(header)s",
        **d,
    ),
    "column_missing": lambda d: _("No column was recognised as “%(column)s”.", **d),
    "no_such_column": lambda d: _(
        "No column has the heading “%(column)s”. The headings are %(headings)s.", **d
    ),
    "total_falls": lambda d: _(
        "%(name)s’s total falls from %(before)s to %(total)s, so these are not running totals.", **d
    ),
    "game_already_here": lambda d: _(
        "The group already has a game on that day with these players and scores."
    ),
    "day_in_the_future": lambda d: _(
        "%(day)s is in the future. Check the date.", day=day(d["day"])
    ),
    "no_such_import": lambda d: _("There is no such import. It may have been undone already."),
    "column_twice": lambda d: _(
        "Two columns have the heading “%(column)s”. Rename or remove one.", **d
    ),
    "bad_quotes": lambda d: _("A cell is missing its closing quotation mark, or is far too long."),
    "too_many_cells": lambda d: _(
        "This row has more cells than there are headings. "
        "If a cell contains the separator, such as a comma, put quotation marks around it."
    ),
}

_LIMITS: dict[str, Wording] = {
    "too_many_rows": lambda d: _(
        "This file has more than %(most)s rows. Split it into smaller files.", **d
    ),
    "too_many_games": lambda d: _(
        "This file has more than %(most)s games. Split it into smaller files.", **d
    ),
    "too_many_dates": lambda d: _(
        "This file has more than %(most)s different dates and times. Split it into smaller files.",
        **d,
    ),
    "too_many_new_players": lambda d: _(
        "This file has more than %(most)s new players, which is too many for one import.", **d
    ),
    "too_many_pairs": lambda d: _(
        "More than %(most)s different pairs of players meet in this file, "
        "which is too many for one import.",
        **d,
    ),
    "workbook_too_large": lambda d: _(
        "This workbook is too large. It can be %(megabytes)s MB at most once it is uncompressed.",
        **d,
    ),
    "sheet_too_large": lambda d: _(
        "This sheet covers more than %(most)s cells. "
        "Look for a stray cell far from your scores, and delete it.",
        **d,
    ),
    "xml_too_large": lambda d: _("This XML file is too large. The limit is %(megabytes)s MB.", **d),
    "row_too_wide": lambda d: _(
        "This row is too long. A row can have %(most)s columns and %(megabytes)s MB at most.", **d
    ),
    "match_too_large": lambda d: _(
        "The rows of this game take more than %(megabytes)s MB. "
        "If they are several games, give each its own label in a “match” column.",
        **d,
    ),
    "json_part_too_large": lambda d: _(
        "Part of this file is too large. Each game, "
        "and everything that is not a game taken together, "
        "can have %(most)s values and %(megabytes)s MB at most.",
        **d,
    ),
}

_CELLS: dict[str, Wording] = {
    "cell_blank": lambda d: _("This cell must be filled in."),
    "unreadable_number": lambda d: _("“%(value)s” is not a number.", **d),
    "not_whole": lambda d: _("“%(value)s” is not a whole number.", **d),
    "ambiguous_number": lambda d: _(
        "The comma in “%(value)s” could mark thousands or decimals. "
        "Leave it out, or write a decimal point.",
        **d,
    ),
    "unreadable_date": lambda d: _("“%(value)s” is not a date. Write it like 2026-03-14.", **d),
    "year_range": lambda d: _(
        "The date “%(value)s” must be in the years %(first)s to %(last)s.", **d
    ),
    "ambiguous_dates": lambda d: _(
        "Row %(row)s: the date “%(value)s” is ambiguous, as the day or the month could come first.",
        **d,
    ),
    "mixed_dates": lambda d: _(
        "“%(value)s” has day and month the other way round from “%(other)s” in row %(other_row)s.",
        **d,
    ),
    "unreadable_winner": lambda d: _(
        "“%(value)s” does not say who won. Write yes, no or a player’s name.", **d
    ),
}

_MATCHES: dict[str, Wording] = {
    "row_twice": lambda d: _(
        "%(name)s already has round %(round)s in row %(other_row)s. "
        "If this is another game, give it its own label in a “match” column.",
        **d,
    ),
    "match_differs": lambda d: _(
        "“%(value)s” differs from “%(other)s” in row %(other_row)s of the same match. "
        "If this is another game, give it its own label in a “match” column.",
        **d,
    ),
    "stray_label": lambda d: _(
        "Only one player has the match label “%(value)s”. Did you mean “%(meant)s”?", **d
    ),
    "misspelt_name": lambda d: _(
        "“%(name)s” is missing from other rounds of this match. Did you mean “%(meant)s”?", **d
    ),
    "unknown_reference": lambda d: _(
        "“%(field)s” refers to a game or player that is not in this file.", **d
    ),
}

_WARNINGS: dict[str, Wording] = {
    "row_skipped": lambda d: _("Row %(row)s has no player and no score, so it is left out.", **d),
    "stops_short": lambda d: _(
        "The game that starts in row %(row)s was not played to its end, "
        "so it is imported as abandoned.",
        **d,
    ),
    "score_unreadable": lambda d: _(
        "The score “%(value)s” is not a number or a sum, so it is left blank.", **d
    ),
    "result_twice": lambda d: _(
        "%(name)s is also in row %(other_row)s of this game. "
        "If the rows are rounds, number them in a “round” column. "
        "If they are separate games, label them in a “match” column.",
        **d,
    ),
    "column_skipped": lambda d: _(
        "The column “%(column)s” does not seem to be a player, so it is left out.", **d
    ),
    "may_be_rounds": lambda d: _(
        "The column “%(column)s” is left out. If it holds round numbers, say that it is “round”.",
        **d,
    ),
    "solo_result": lambda d: _("Row %(row)s is imported as a game with only one player.", **d),
    "unsure_split": lambda d: _(
        "%(name)s, in row %(row)s, could belong to the game above or the one below, "
        "and was put in the one above. Add a “match” column to say which rows form a game.",
        **d,
    ),
    "likely_misspelt": lambda d: _(
        "“%(name)s”, in row %(row)s, and “%(meant)s” are imported as two different players. "
        "If they are one person, correct the spelling.",
        **d,
    ),
    "rank_ignored": lambda d: _(
        "The ranks do not agree with the points in row %(row)s, "
        "so they are not used to break ties.",
        **d,
    ),
    "in_the_future": lambda d: _(
        "Some games are dated in the future (%(count)s in all). The first is on %(day)s.",
        count=d["count"],
        day=day(d["day"]),
    ),
    "some_plays": lambda d: _(
        "This file has only %(count)s of your %(total)s plays. "
        "Download the other pages from BoardGameGeek and import them too.",
        **d,
    ),
    "play_without_players": lambda d: _("It has no players, so it is left out."),
    "play_without_date": lambda d: _("It has no date, so it is left out unless you give one."),
    "namesake": lambda d: _(
        "Two players are called %(name)s, so one is imported as %(other)s. "
        "You can rename or merge them afterwards.",
        **d,
    ),
    "shortened": lambda d: _("“%(start)s…” is shortened to %(most)s characters.", **d),
}

REFUSALS = _PLACES | _FILES | _LIMITS | _CELLS | _MATCHES | _WARNINGS
