"""Reading a notebook that a student handed in, and finding the written answers in it."""

import json
import re
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode

from linclass._tooling.placeholder import PLACEHOLDER
from linclass.homework.authoring.student_notebook import FORMAT, HOUSEKEEPING, MARKER, POINTS
from linclass.homework.errors import Ungradable

_PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"]
_EMBEDDED = re.compile(r"data:([\w.+-]{1,50}/[\w.+-]{1,100});base64,([A-Za-z0-9+/=]+)")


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


def cells_of(notebook: NotebookNode | list[NotebookNode]) -> list[Cell]:
    return [_cell(cell) for cell in (notebook if isinstance(notebook, list) else notebook.cells)]


def _cell(cell: dict[str, Any]) -> Cell:
    outputs = cell.get("outputs") or []
    bundles = [*(cell.get("attachments") or {}).values(), *(o.get("data", {}) for o in outputs)]
    pictures = [(k, _text(each[k])) for each in bundles for k in _PICTURES if k in each]
    printed = [o.get("text") or _plain(o.get("data", {})) for o in outputs]
    tags = list((cell.get("metadata") or {}).get("tags") or [])
    source = _text(cell["source"])
    if cell["cell_type"] == "markdown":
        # Colab pastes a picture into the text, where Jupyter attaches it to the cell.
        pictures += [(kind, data) for kind, data in _EMBEDDED.findall(source) if kind in _PICTURES]
        source = _EMBEDDED.sub(r"attachment:\1", source)
    return Cell(cell["cell_type"], source, tags, "".join(map(_text, printed)), pictures)


def _plain(bundle: dict[str, Any]) -> Any:
    """Beside a picture, the text only stands in for it, as in “<Figure size 640x480>”."""
    return "" if any(kind in bundle for kind in _PICTURES) else bundle.get("text/plain", "")


def _text(lines: Any) -> str:
    """One string, with Unix's line ends, and without the half surrogate pairs that JSON allows."""
    return "".join(lines).replace("\r\n", "\n").encode(errors="replace").decode()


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
    unchanged = set(map(_without_points, handed_out)) | {"", PLACEHOLDER}
    if not (under := cells_under(cells, question)):
        return None
    return [
        cell
        for cell in under
        if _without_points(cell) not in unchanged
        or (cell.kind == "code" and (cell.pictures or cell.printed))
    ]


def _without_points(cell: Cell) -> str:
    """A prompt is no answer, even if its points have been mended since it was handed out."""
    return POINTS.sub("", cell.source).strip()
