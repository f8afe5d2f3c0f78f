"""What is kept, and who may touch it.

ledger/  tables and their entries
groups/  people, their phones and their access
db/      models, engines, migrations, backups and notifications

Beside them are the small things that all three use: cells, dates, errors, names and tokens.
"""
