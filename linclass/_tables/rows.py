"""The rows of a table, whatever kind of file they came from, and where among them it begins."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from linclass._tables.messages import TableError

TOP = 50  # the header is among this many rows that are not empty


class Row(NamedTuple):
    """A row that is not empty, with the number that a spreadsheet would show beside it."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Unusable(str):
    """A cell with no plain value, which does no harm in a column that is not read."""


class Layout(ABC):
    """How to know the wanted table. It decides the separator, the sheet and the header's row."""

    @abstractmethod
    def begins_with(self, cells: list[str]) -> bool:
        """Whether this could be the header or, in a table without one, the first row."""

    @abstractmethod
    def not_found(self, tops: Sequence[Sequence[Row]]) -> TableError:
        """Why none of these readings of a file holds the table."""

    def top(self, rows: Sequence[Row]) -> int | None:
        """The index of the table's first row, which may have a title above it."""
        return next((i for i, row in enumerate(rows[:TOP]) if self.begins_with(row.cells)), None)
