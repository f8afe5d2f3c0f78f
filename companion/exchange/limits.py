"""Limits on what a file can hold, so that reading one takes bounded memory. See docs/files.md."""

LARGEST_FILE = 50_000_000
MOST_GAMES = 200_000
MOST_PLAYERS = 20_000
MOST_PAIRS = 250_000
"""The most pairs of players who have met. The statistics keep a record for each pair."""

MOST_WARNINGS = 100

# A spreadsheet has this many rows and columns.
MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384

LONGEST_ROW = 1_000_000
LARGEST_MATCH = 5_000_000

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 5_000_000
"""The most cells in the rectangle that a sheet spans, since the reader holds all of it."""

LARGEST_XML = 5_000_000

LARGEST_JSON_PART = 16_000_000
MOST_VALUES_IN_A_GAME = 1_500_000
MOST_OTHER_VALUES = 500_000
