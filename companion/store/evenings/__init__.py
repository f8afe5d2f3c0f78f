"""Evenings with several tables: attendance, draws and standings."""
