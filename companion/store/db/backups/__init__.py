"""Backups: making them, by hand or daily, and putting one back."""
