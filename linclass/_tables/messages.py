"""Saying what is wrong with a file, and where."""

from collections.abc import Sequence


class TableError(ValueError):
    """The message lacks only the file's name, and goes after “In FILE, ”."""


def some(items: Sequence[object], most: int = 10) -> str:
    """A list for a message, cut short if it is long."""
    shown = ", ".join(
        text if len(text) <= 60 else f"{text[:60]}…" for text in map(str, items[:most])
    )
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(numbers: Sequence[int]) -> str:
    return f"rows {some(numbers)}" if len(numbers) > 1 else f"row {some(numbers)}"
