"""Companion: a score pad on every phone at the table.

The public surface is what docs/commands.md and docs/api.md describe. Every module in this
package is private and may change between releases.
"""
