"""The archive: everything of a group except its secrets. docs/files.md describes the format."""

FORMAT = "companion-archive"
VERSION = 1
