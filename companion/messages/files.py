"""What can be wrong in a spreadsheet or a BG Stats file, in words."""

from flask_babel import gettext as _

from companion.messages import Wording

_PLACES: dict[str, Wording] = {
    "in_row": lambda d: _("Row %(row)s: %(cause)s", **d),
    "in_round": lambda d: _("Row %(row)s and the rest of its round: %(cause)s", **d),
    "in_column": lambda d: _("Row %(row)s, column “%(column)s”: %(cause)s", **d),
    "in_match": lambda d: _("Row %(row)s, in the match of %(players)s: %(cause)s", **d),
    "in_play": lambda d: _("Play %(play)s: %(cause)s", **d),
}

_FILES: dict[str, Wording] = {
    "workbook": lambda d: _(
        "This is a workbook (.xlsx, .xls, .ods) or a zip file. "
        "Open it in your spreadsheet and save it as “CSV UTF-8”."
    ),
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
    "namesake": lambda d: _(
        "Two players are called %(name)s, so one becomes %(other)s. You can rename or merge them.",
        **d,
    ),
    "shortened": lambda d: _("“%(start)s…” is shortened to %(most)s characters.", **d),
}

REFUSALS = _PLACES | _FILES | _LIMITS | _CELLS | _MATCHES | _WARNINGS
