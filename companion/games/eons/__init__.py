"""Eons: the bookkeeping. The app has no card list, so the table types in each card it plays."""
