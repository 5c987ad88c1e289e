"""Reading a notebook that a student handed in, and finding the written answers in it."""

import json
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from linclass._tooling.placeholder import PLACEHOLDER
from linclass.homework.authoring.student_notebook import FORMAT, HOUSEKEEPING, MARKER
from linclass.homework.errors import Ungradable


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    tags: list[str]
    printed: str  # its saved text output
    pictures: list[tuple[str, str]]  # the media type and the Base64 data of each


def read_cells(content: bytes, assignment: str | None) -> list[Cell]:
    """Less strict than nbformat, which would refuse a notebook for a duplicated cell's id."""
    try:
        notebook = json.loads(content)
        about = notebook.get("metadata", {}).get("linclass", {})
        theirs, newer = about.get("assignment"), about.get("format", FORMAT) > FORMAT
        cells = [_cell(cell) for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        kind = "a PDF" if content.startswith(b"%PDF") else "damaged" if content else "empty"
        raise Ungradable(f"not a readable notebook: the file is {kind}") from error
    if newer:
        raise Ungradable("the notebook was released by a newer linclass than this")
    if assignment and theirs and theirs != assignment:
        raise Ungradable(f"the notebook is {str(theirs)[:40]}, not {assignment}")
    return cells


def cells_of(notebook: NotebookNode) -> list[Cell]:
    return [_cell(cell) for cell in notebook.cells]


def _cell(cell: dict[str, Any]) -> Cell:
    outputs = cell.get("outputs") or []
    bundles = [*(cell.get("attachments") or {}).values(), *(o.get("data", {}) for o in outputs)]
    kinds = ["image/png", "image/jpeg"]
    pictures = [(kind, _text(each[kind])) for each in bundles for kind in kinds if kind in each]
    printed = [o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs]
    tags = list((cell.get("metadata") or {}).get("tags") or [])
    return Cell(
        cell["cell_type"], _text(cell["source"]), tags, "".join(map(_text, printed)), pictures
    )


def _text(lines: Any) -> str:
    """One string, which can be written to a file: JSON allows half of a surrogate pair."""
    return "".join(lines).encode(errors="replace").decode()


def cells_under(cells: list[Cell], question: str) -> list[Cell]:
    """A question's prompt and all that follows it, but for our own first and last cells."""
    current, under = None, []
    for cell in cells:
        if cell.kind == "markdown" and (marker := MARKER.search(cell.source)):
            current = marker[1]
        ours = cell.kind == "code" and HOUSEKEEPING.search(cell.source)
        if (current == question and not ours) or f"answer:{question}" in cell.tags:
            under.append(cell)
    return under


def written_answer(cells: list[Cell], question: str, handed_out: list[Cell]) -> list[Cell] | None:
    """The cells that the student added or changed under a question, or None if it is not there."""
    unchanged = {cell.source.strip() for cell in handed_out} | {"", PLACEHOLDER}
    if not (under := cells_under(cells, question)):
        return None
    return [
        cell
        for cell in under
        if cell.source.strip() not in unchanged
        or (cell.kind == "code" and (cell.pictures or cell.printed))
    ]
