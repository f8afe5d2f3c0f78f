"""The cards and fusion steps on offer at a table."""

from functools import reduce
from operator import or_

from companion.games.eons.book import LEAFLET, Book, read_book
from companion.store.models import Table
from companion.store.other_tables import gists


def book_of(table: Table) -> Book:
    return reduce(or_, gists(table, read_book), LEAFLET) | read_book(table.cells)
