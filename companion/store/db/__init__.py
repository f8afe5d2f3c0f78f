"""The database: models, engines, transactions, migrations, backups and notifications."""
