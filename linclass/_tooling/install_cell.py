"""The first code cell of each notebook that a student gets: it makes sure of the package."""

from importlib.metadata import version

import nbformat
from nbformat import NotebookNode

from linclass._tooling.address import Address

CELL_ID = "install-linclass"
_CELL = """\
# Makes sure that the book's package is installed, and new enough for this notebook.
import importlib.metadata
import importlib.util

{install}if importlib.util.find_spec("linclass") is None:
    raise ImportError(
        "The linclass package is not installed. "
        {if_missing!r}
    )
_installed = importlib.metadata.version("linclass")
if tuple(map(int, _installed.split(".")[:2])) < ({major}, {minor}):
    raise ImportError(
        f"This notebook needs linclass {major}.{minor} or newer, and you have {{_installed}}. "
        {if_too_old!r}
        " Then restart the kernel."
    )"""
_INSTALL = """\
if importlib.util.find_spec("linclass") is None:
    %pip install --quiet {arguments}
    importlib.invalidate_caches()
"""
_SEE_THE_SITE = (
    "On the course's website, open 'Working on your own computer', "
    "copy the line that begins with %pip, and run it in a new cell."
)


def with_install_cell(notebook: NotebookNode, address: Address) -> NotebookNode:
    """A copy that has the cell under its title, in place of any that it had."""
    cells = [cell for cell in notebook.cells if cell.get("id") != CELL_ID]
    place = 1 if cells and cells[0].cell_type == "markdown" else 0
    # The grader has the package already, and skips a cell with this tag.
    metadata = {"tags": ["otter_ignore"], "jupyter": {"source_hidden": True}}
    cells.insert(place, nbformat.v4.new_code_cell(_source(address), id=CELL_ID, metadata=metadata))
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)


def _source(address: Address) -> str:
    major, minor, *_ = version("linclass").split(".")
    install, if_missing, if_too_old = "", _SEE_THE_SITE, _SEE_THE_SITE
    if arguments := address.pip_arguments:
        install = _INSTALL.format(arguments=arguments)
        if_missing = "The message from pip, above, says what went wrong."
        if_too_old = f"In a new cell, run `%pip install --upgrade {arguments}`."
    return _CELL.format(
        install=install, if_missing=if_missing, if_too_old=if_too_old, major=major, minor=minor
    )
