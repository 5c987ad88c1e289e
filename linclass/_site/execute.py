"""Running notebooks. As a program, it refreshes the stored outputs of those that it is given."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from linclass._tooling.installation import WORKERS

# An interactive figure's script carries its data: words and documents of a corpus, which we may
# not store, and numbers whose last digits depend on the processor.
FIGURE_SCRIPT = r"<script data-linclass>[\s\S]*?</script>"


class NotebookError(Exception):
    """A cell failed."""


def execute(notebooks: Iterable[Path]) -> None:
    """Replace the outputs by new ones, in several notebooks at a time."""
    with ThreadPoolExecutor(WORKERS) as pool:
        list(pool.map(_execute_one, notebooks))


def _execute_one(notebook: Path) -> None:
    run = subprocess.run(
        [sys.executable, "-m", "linclass._site.run_notebook", notebook.name],
        cwd=notebook.parent,
        env=os.environ | {"OMP_NUM_THREADS": "1", "TQDM_DISABLE": "1"},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if run.returncode != 0:
        print(run.stderr, file=sys.stderr)
        raise NotebookError(f"A cell failed in {notebook.name}. The error above says why.")
    print(f"  ran {notebook.name}", flush=True)


def drop_figure_scripts(path: Path) -> None:
    import nbformat  # comes with the book's extra, which the command line must start without

    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = re.sub(FIGURE_SCRIPT, "", output.data["text/html"])
    nbformat.write(notebook, path)


if __name__ == "__main__":
    paths = [Path(name) for name in sys.argv[1:]]
    try:
        execute(paths)
    finally:
        for each in paths:
            drop_figure_scripts(each)
