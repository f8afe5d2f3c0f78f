"""Backups: making them, by hand or daily, and restoring one."""
