"""What can be said, from inside its kernel, about the file of the notebook that is open."""

import ast
import os
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from linclass._tooling.placeholder import PLACEHOLDER
from linclass.homework.authoring.student_notebook import summary_call
from linclass.homework.checking.syntax import Definition, Names, statements
from linclass.homework.errors import Ungradable
from linclass.homework.running.submitted_notebook import Cell, cells_under, read_cells
from linclass.homework.student import unfinished


def report(assignment: str, written: Mapping[str, int | None]) -> Iterator[str]:
    shell = unfinished.running_shell()
    names = shell.user_ns if shell else {}
    # VS Code's and Jupyter's names for the file. Both date from the kernel's start.
    told = names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME") or ""
    started_in = Path(shell.starting_dir) if shell else Path.cwd()
    folder = Path(told).parent if Path(told).is_absolute() else started_in
    on_colab = "google.colab" in sys.modules  # where a file on the disk is never the open one
    copies = {} if on_colab else _copies(folder, assignment)
    named = Path(told).name
    if named not in copies and len(copies) != 1:
        if written:
            yield f"Written answers were not checked. Look at each yourself: {', '.join(written)}."
        if on_colab:
            yield "Colab keeps the file elsewhere. Hand in the one from File > Download > .ipynb."
        else:
            found = f"could be any of {', '.join(copies)}" if copies else f"is not in {folder}"
            yield f"This notebook's file {found}. Save the one that is open, and hand it in."
        return
    name = named if named in copies else next(iter(copies))
    saved = time.strftime("%H:%M:%S on %d %b", time.localtime((folder / name).stat().st_mtime))
    if written:
        yield f"Written answers, in {name} as it was saved at {saved}:"
        for question, prompts in written.items():
            yield f"  {_verdict(copies[name], question, prompts)}"
        yield ""
    if differing := _not_as_run(copies[name]):
        yield (
            f"The saved file's code is not what was last run: see {', '.join(differing)}. "
            "Run all the cells, save, and run this one again."
        )
    if name != named:
        yield f"The kernel cannot tell which file is open. {name} is the only copy in its folder."
        yield f"If that is this notebook, save, and hand in {folder / name}"
    elif others := [other for other in copies if other != name]:
        yield f"Its folder also has other copies, not checked: {', '.join(others)}."
        yield f"If this notebook is still called {name}, save, and hand in {folder / name}"
    else:
        yield f"Save, and hand in {folder / name}"


def _copies(folder: Path, assignment: str) -> dict[str, list[Cell]]:
    """The notebooks of this assignment, known by their last cell, since names and metadata go."""
    copies = {}
    for path in sorted(folder.glob("*.ipynb")):
        try:
            cells = read_cells(path.read_bytes(), None)
        except (OSError, Ungradable):
            continue
        if any(summary_call(assignment) in cell.source for cell in cells):
            copies[path.name] = cells
    return copies


def _verdict(cells: list[Cell], question: str, prompts: int | None) -> str:
    under = cells_under(cells, question)
    if prompts is None or not under:
        return f"? {question}: not checked. Look at it yourself."
    texts = [c for c in under if c.kind != "code" and c.source.strip() not in ("", PLACEHOLDER)]
    if len(texts) > prompts or any(f"answer:{question}" in cell.tags for cell in texts):
        return f"✓ {question}: has an answer"
    return f"✗ {question}: blank"


def _not_as_run(cells: list[Cell]) -> list[str]:
    """The answers and functions that were edited and not saved, or saved and not run."""
    if not (waiting := unfinished.current()):
        return []
    answers = {name for names in waiting.answers.values() for name in names}
    saved = {
        name: statement
        for cell in cells
        for statement in (statements(cell.source) if cell.kind == "code" else [])
        for name in Names(statement).written
    }
    functions = {name for name in saved if isinstance(saved[name], Definition)}
    in_file, in_kernel = (
        {name: ast.dump(each[name]) for name in answers | functions if name in each}
        for each in (saved, waiting.latest)
    )
    return sorted(n for n in answers | in_kernel.keys() if in_file.get(n) != in_kernel.get(n))
