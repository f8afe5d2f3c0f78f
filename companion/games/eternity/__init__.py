"""The rules of Eternity, by Jim Dratwa and Cyril Blondel.

This package is private. Our rulings are in docs/rules.md.
"""
