"""A page's cells as a student gets them."""

import copy
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from linclass._site.edition.contents import Book, Label, Page, listed_pages
from linclass._site.edition.markdown import Block, Translator, blocks, fenced, folded
from linclass._site.installing import fill_in_address
from linclass._site.syllabus.pages import Writer
from linclass._site.syllabus.settings import read_course
from linclass._tooling.address import EDITION_BRANCH, Address, read_address
from linclass._tooling.install_cell import with_install_cell
from linclass._tooling.installation import require_book

_HOW_TO_RUN = (
    "*Begin with **Run All**, in the Run menu (on Colab, Runtime). Until then the results below "
    "are the book's, and a single cell will not run. After that, change whatever you like. "
    "The text describes the book's results, which may then differ from yours.*"
)
_IF_NO_FIGURE = (
    '*No controls above, or "model not found"? They are not saved with a notebook. '
    "Run All brings them back.*"
)
_HOW_TO_TRY = "To run this code, copy it into a cell."
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def students_edition(source: Path, *, together: bool) -> dict[str, bytes]:
    """Each notebook, by its path in the edition.

    Args:
        source: The folder of _config.yml.
        together: Whether they will be opened in one folder, and so can link to each other.
            If not, they link to the published book, or have no links if it has no address.
    """
    require_book(source)
    course, address = read_course(source), read_address(source)
    writer = Writer(
        course, next(listed_pages(source))[0], address.site and f"{address.site}slides/"
    )
    book = Book(source, lambda name, nb: nb if _is_homework(nb) else writer.notebook(name, nb))
    locate = _beside if together else partial(_published, address)
    edition = {}
    for page in book.pages.values():
        notebook = page.notebook
        if not _is_homework(notebook):
            notebook = _rewrite(page, Translator(book, page, locate), address)
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook = with_install_cell(notebook, address)
        edition[page.file] = f"{nbformat.writes(notebook)}\n".encode()
    return edition


def _is_homework(notebook: NotebookNode) -> bool:
    """That is made for students already, and must stay as the grader knows it."""
    return "linclass" in notebook.metadata


def _beside(here: Page, there: Page, heading: Label | None) -> str:
    path = posixpath.relpath(there.file, posixpath.dirname(here.file) or ".")
    return path + (heading.in_jupyter if heading else "")


def _published(address: Address, here: Page, there: Page, heading: Label | None) -> str | None:
    if address.site:
        return f"{address.site}{there.name}.html" + (f"#{heading.anchor}" if heading else "")
    if address.repository:
        return f"{address.repository}/blob/{EDITION_BRANCH}/{there.file}"
    return None


def _rewrite(page: Page, translator: Translator, address: Address) -> NotebookNode:
    sources = [cell for cell in page.notebook.cells if not _has_tag(cell, "remove-cell")]
    cells: list[NotebookNode] = []
    while sources:
        cell = sources.pop(0)
        if cell.cell_type == "code":
            cells += _code_cells(cell)
        elif cell.cell_type == "markdown":
            listings = []
            while "{solution}" in cell.source and sources and _has_tag(sources[0], "hide-cell"):
                listings.append(_listing(sources.pop(0)))
            cells += _text_cells(fill_in_address(cell.source, address), listings, translator)
    if any(cell.cell_type == "code" for cell in cells) and cells[0].cell_type == "markdown":
        title, _, opening = cells[0].source.partition("\n")
        first = [f"{title}\n\n{_HOW_TO_RUN}", opening.strip()]
        cells[:1] = [new_markdown_cell(text) for text in first if text]
    cells += map(new_markdown_cell, translator.endnotes())
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"  # the same every time, so that a changed copy can be told
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def _code_cells(cell: NotebookNode) -> Iterator[NotebookNode]:
    """With the stored outputs, but with no numbers, which would say that the cell has run."""
    outputs = copy.deepcopy(cell.outputs)
    for output in outputs:
        if "execution_count" in output:
            output.execution_count = None
    metadata = {"jupyter": {"source_hidden": True}} if _has_tag(cell, "hide-input") else {}
    yield new_code_cell(cell.source, outputs=outputs, metadata=metadata)
    if re.search(r"\bwidgets\.[A-Z]", cell.source):
        yield new_markdown_cell(_IF_NO_FIGURE)


def _text_cells(myst: str, listings: list[str], translator: Translator) -> Iterator[NotebookNode]:
    """A cell for each heading, box and solution, and one to work in after each exercise."""
    parts = list(blocks(myst))
    solutions = [block for block in parts if block.name == "solution"]
    for block, starter in map(_without_its_starter, parts):
        if block.name == "solution":
            code = [*listings, _HOW_TO_TRY] if listings and block is solutions[-1] else []
            body = "\n\n".join([translator.text(block.body), *code])
            yield new_markdown_cell(folded(f"Solution to {translator.title(block.argument)}", body))
        elif text := translator.block(block):
            # Colab's outline, and folding in JupyterLab, know only a cell's first heading.
            sections = [text] if block.name else re.split(r"\n+(?=#+ )", text)
            yield from map(new_markdown_cell, sections)
        if block.name == "exercise":
            yield new_code_cell(starter)


def _without_its_starter(block: Block) -> tuple[Block, str]:
    """The code that the site puts in an editor belongs in the cell to work in."""
    listing = re.search(r"(?ms)^```python\n(.*?)\n```$", block.body)
    if not listing or "in-page" not in block.options.get("class", "").split():
        return block, ""
    return replace(block, body=block.body.replace(listing[0], "").strip()), listing[1]


def _listing(cell: NotebookNode) -> str:
    """A solution's code and what it gave, as text, which Run All cannot uncover or trip over."""
    parts = [fenced(cell.source.removeprefix("# Solution\n"), "python")]
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
            parts.append(f"![{alt}](data:image/png;base64,{''.join(data['image/png'].split())})")
        else:
            parts.append(fenced(output.get("text") or data.get("text/plain", "")))
    return "\n\n".join(parts)
