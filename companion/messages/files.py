"""What can be wrong in a spreadsheet or another app's file, in words."""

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
    "unreadable_workbook": lambda d: _(
        "This workbook is damaged, has a password, or is another kind of file. "
        "Save it again as .xlsx, or as “CSV UTF-8”."
    ),
    "several_sheets": lambda d: _(
        "Several sheets hold scores: %(sheets)s. Import one at a time.", sheets=listed(d["sheets"])
    ),
    "no_such_sheet": lambda d: _(
        "There is no sheet “%(name)s”, only %(sheets)s.", name=d["name"], sheets=listed(d["sheets"])
    ),
    "no_such_encoding": lambda d: _("There is no encoding called “%(encoding)s”.", **d),
    "wrong_encoding": lambda d: _("This file is not in the encoding “%(encoding)s”.", **d),
    "xml_with_dtd": lambda d: _(
        "This file has a DTD or entities, as a saved web page does. Save the plays as plain XML."
    ),
    "not_xml": lambda d: _("This XML cannot be read: %(why)s", **d),
    "date_missing": lambda d: _("The game in row %(row)s has no date.", **d),
    "binary_file": lambda d: _(
        "This is not a text file. Choose a CSV, a BG Stats file or an archive."
    ),
    "unknown_encoding": lambda d: _(
        "This file’s encoding is unknown or mixed, or it is not text. Save it as “CSV UTF-8”."
    ),
    "no_header": lambda d: _(
        "No row names the columns. The table should start with a row such as: %(header)s",
        **d,
    ),
    "column_missing": lambda d: _("The header has no “%(column)s” column.", **d),
    "column_twice": lambda d: _("The header has two “%(column)s” columns.", **d),
    "bad_quotes": lambda d: _(
        "A quotation mark is not closed where its cell ends, or the cell is far too long."
    ),
    "too_many_cells": lambda d: _(
        "There are more cells than the header has. "
        "Put quotation marks around a cell that holds the separator."
    ),
}

_LIMITS: dict[str, Wording] = {
    "too_many_rows": lambda d: _("A file can have %(most)s rows at most. Split it.", **d),
    "too_many_games": lambda d: _("A file can have %(most)s games at most. Split it.", **d),
    "too_many_dates": lambda d: _(
        "A file can have %(most)s different dates and times at most. Split it.", **d
    ),
    "too_many_new_players": lambda d: _("A file can bring %(most)s new players at most.", **d),
    "too_many_pairs": lambda d: _(
        "A file can have %(most)s pairs of players who have met at most.", **d
    ),
    "workbook_too_large": lambda d: _("A workbook can unpack to %(megabytes)s MB at most.", **d),
    "sheet_too_large": lambda d: _(
        "A sheet can span %(most)s cells at most. Look for a stray cell far from the table.", **d
    ),
    "xml_too_large": lambda d: _("An XML file can hold %(megabytes)s MB at most.", **d),
    "row_too_wide": lambda d: _(
        "A row can have %(most)s columns and %(megabytes)s MB at most.", **d
    ),
    "match_too_large": lambda d: _(
        "This match is over %(megabytes)s MB. "
        "If it is several games, give each its own label in a “match” column.",
        **d,
    ),
    "json_part_too_large": lambda d: _(
        "One game, or all that this file holds besides games, "
        "is over %(most)s values or %(megabytes)s MB.",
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
    "year_range": lambda d: _("“%(value)s” is not in the years %(first)s to %(last)s.", **d),
    "ambiguous_dates": lambda d: _(
        "Row %(row)s: the date “%(value)s” is ambiguous, as the day or the month could come first.",
        **d,
    ),
    "mixed_dates": lambda d: _(
        "“%(value)s” has day and month the other way round from “%(other)s” in row %(other_row)s.",
        **d,
    ),
    "unreadable_winner": lambda d: _("“%(value)s” is not yes, no or a player’s name.", **d),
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
        "“%(value)s” would be a game of one player. Did you mean “%(meant)s”?", **d
    ),
    "misspelt_name": lambda d: _(
        "“%(name)s” is missing from other rounds of this match. Did you mean “%(meant)s”?", **d
    ),
    "unknown_reference": lambda d: _("“%(field)s” refers to nothing in this file.", **d),
}

_WARNINGS: dict[str, Wording] = {
    "row_skipped": lambda d: _("Row %(row)s has no player and no score, so it is left out.", **d),
    "stops_short": lambda d: _(
        "The match that starts in row %(row)s stops before its end, so it is kept as abandoned.",
        **d,
    ),
    "score_unreadable": lambda d: _(
        "The score “%(value)s” is not a number or a sum, so it is left blank.", **d
    ),
    "result_twice": lambda d: _(
        "%(name)s is in row %(other_row)s of this match too. If these are rounds or separate "
        "games, name their column “round” or “match”.",
        **d,
    ),
    "column_skipped": lambda d: _("The column “%(column)s” is not read as a player.", **d),
    "may_be_rounds": lambda d: _(
        "The column “%(column)s” is not read. If it numbers rounds, name it “round”.", **d
    ),
    "solo_result": lambda d: _("Row %(row)s is kept as a game of one player.", **d),
    "unsure_split": lambda d: _(
        "%(name)s, in row %(row)s, is taken to be in the game above and not the one below. "
        "A “match” column would settle it.",
        **d,
    ),
    "likely_misspelt": lambda d: _(
        "“%(name)s”, in row %(row)s, is taken to be another player than “%(meant)s”.", **d
    ),
    "rank_ignored": lambda d: _(
        "The ranks disagree with the points in row %(row)s, so they break no ties.", **d
    ),
    "in_the_future": lambda d: _(
        "Games dated in the future: %(count)s. The first is on %(day)s.",
        count=d["count"],
        day=day(d["day"]),
    ),
    "some_plays": lambda d: _(
        "This file holds only %(count)s of %(total)s plays. Import the other pages too.", **d
    ),
    "play_without_players": lambda d: _("It has no players, so it is left out."),
    "play_without_date": lambda d: _("It has no date, so it is left out unless you give one."),
    "namesake": lambda d: _(
        "Two players are called %(name)s, so one becomes %(other)s. You can rename or merge them.",
        **d,
    ),
    "shortened": lambda d: _("“%(start)s…” is shortened to %(most)s characters.", **d),
}

REFUSALS = _PLACES | _FILES | _LIMITS | _CELLS | _MATCHES | _WARNINGS
