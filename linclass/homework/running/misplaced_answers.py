"""Finding an answer that is in the notebook, but where running it from the top does not see it."""

import ast
import re
from collections.abc import Iterable

from linclass.homework.checking.syntax import Names, has_gap, statements
from linclass.homework.running.submitted_notebook import Cell


def why_unwritten(name: str, cells: list[Cell], handed_out: set[str]) -> str | None:
    """The cause, if the notebook ends without this answer though the student did write one."""
    blank = [
        has_gap(statement)
        for cell in cells
        if cell.kind == "code"
        for statement in statements(cell.source)
        if name in Names(statement).written
    ]
    if blank and not blank[-1]:
        return None
    if not all(blank):
        return f"`{name}` is written, but its untouched stub further down then overwrites it"
    word = re.escape(name)
    definition = re.compile(rf"^(?:(?:def|class) {word} *[(:]|{word} *=)", re.MULTILINE)
    for cell in cells:
        own_text = cell.kind != "code" and cell.source.strip() not in handed_out
        if own_text and definition.search(cell.source):
            kind = "Markdown" if cell.kind == "markdown" else "raw"
            return f"`{name}` is in a {kind} cell, which is never run. It must be in a code cell"
    return None


def redefines(skipped: list[Cell], others: list[Cell]) -> bool:
    """Whether cells that the grader skips give a new value to a name from the other cells."""
    return bool(skipped) and not set(_written(skipped)).isdisjoint(_written(others))


def _written(cells: list[Cell]) -> Iterable[str]:
    for cell in cells:
        for statement in statements(cell.source) if cell.kind == "code" else []:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                yield from Names(statement).written
