"""The storage layer: everything in the database, and who may read or change it.

imports/     storing a file's games, all or none
regrouping/  moving games between groups, and merging groups
evenings/    evenings with several tables: attendance, draws and standings
ledger/      tables and their entries
groups/      people, their phones and their access
db/          models, engines, migrations, backups and notifications

The modules beside these packages are helpers that they all use, such as cells, names and tokens.
"""
