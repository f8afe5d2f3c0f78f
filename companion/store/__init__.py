"""What is kept, and who may touch it.

imports/     storing a file's games, all or none
regrouping/  moving games between groups, and merging groups
ledger/      tables and their entries
groups/      people, their phones and their access
db/          models, engines, migrations, backups and notifications

Beside them are the small things that they all use, such as cells, names and tokens.
"""
