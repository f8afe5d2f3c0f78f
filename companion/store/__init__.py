"""Private. The database: models, migrations, access, and the ledger that writes every entry."""
