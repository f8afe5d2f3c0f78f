"""The ledger: tables, and the entries that record every change to them.

invitations/  taking a seat, and renewing a table's links
tables/       starting, changing and describing a table, and its rematch
entries/      recording, reading and undoing entries
state/        what the entries add up to
history/      queries over many tables
"""
