"""Companion: a score pad on every phone at the table.

The public surface is what docs/commands.md, docs/api.md and docs/referee.md describe. In Python
that is the names in `companion.referee.__all__`. Everything else is private and may change.
"""
