"""The book's pages, and what they can refer to: labels, terms and publications."""

import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
import yaml
from nbformat import NotebookNode
from pybtex.database import parse_file
from pybtex.style.formatting.plain import Style

from linclass._tooling.installation import require_book

START = "00_start_here.ipynb"
_NUMBERED = re.compile(
    r"\$\$ \((?P<equation>[\w-]+)\)$"
    r"|^[`:]{3,}\{(?:prf:)?(?P<kind>\w+)\}.*\n:label: (?P<label>\S+)"
    r"|^\((?P<target>[\w-]+)\)=\n+#+ (?P<heading>.+)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Page:
    name: str  # as in _toc.yml, such as book/glossary
    file: str  # in the edition
    chapter: int | None
    notebook: NotebookNode

    @property
    def prose(self) -> str:
        return "\n\n".join(c.source for c in self.notebook.cells if c.cell_type == "markdown")

    @cached_property
    def headings(self) -> dict[str, "Label"]:
        """By the name that MyST gives each, for a link such as `page.md#its-heading`."""
        titles = re.findall(r"(?m)^#+ (.+)", self.prose)
        return {_slug(title): Label(self, title, _site_id(title)) for title in titles}


@dataclass(frozen=True)
class Label:
    page: Page
    title: str  # "(3.2)", "Exercise 3.1", or a heading
    anchor: str  # on the site

    @property
    def in_jupyter(self) -> str:
        """The end of a link to it, as Jupyter names a heading."""
        return "#" + re.sub(r"([()])", r"\\\1", self.title.replace(" ", "-"))


class Book:
    def __init__(
        self,
        source: Path,
        adapt: Callable[[str, NotebookNode], NotebookNode] = lambda name, notebook: notebook,
    ) -> None:
        """`adapt` may change each page as it is read."""
        require_book(source)
        self.source = source
        self.pages = {
            name: Page(name, file, chapter, adapt(name, read_page(source, name)))
            for name, file, chapter in listed_pages(source)
        }
        self.labels = {key: label for page in self.pages.values() for key, label in _labels(page)}

    @cached_property
    def terms(self) -> dict[str, str]:
        """Each term's definition, by the term in lower case."""
        everything = "\n".join(page.prose for page in self.pages.values())
        glossaries = re.findall(r"(?ms)^```\{glossary\}\n(.*?)^```", everything)
        return {term.lower(): text for term, text in glossary_entries("\n".join(glossaries))}

    @cached_property
    def publications(self) -> dict[str, str]:
        """Each one's reference in Markdown, by its key, in the order of the site's list."""
        entries = [
            entry
            for path in sorted(self.source.glob("book/*.bib"))
            for entry in parse_file(path, encoding="utf-8").entries.values()
        ]
        return {
            each.key: each.text.render_as("markdown") for each in Style().format_entries(entries)
        }


def listed_pages(source: Path) -> Iterator[tuple[str, str, int | None]]:
    """Each page's name, its file in the edition, and its number if it is a chapter."""
    toc = yaml.safe_load((source / "_toc.yml").read_bytes())
    yield toc["root"], START, None
    for part in toc.get("parts", [toc]):
        for number, chapter in enumerate(part.get("chapters", []), 1):
            for name in _names(chapter):
                # Only the chapters stay at the top, so that it is plain where to begin.
                folder = "" if (source / f"{name}.ipynb").exists() else "appendix/"
                file = f"{folder}{name.removeprefix('book/')}.ipynb"
                yield name, file, number if part.get("numbered") else None


def glossary_entries(body: str) -> list[tuple[str, str]]:
    entries = re.findall(r"(?m)^(\S.*)\n((?:  .*\n?)+)", body)
    return [(term, " ".join(textwrap.dedent(text).splitlines())) for term, text in entries]


def _names(entry: dict[str, Any]) -> list[str]:
    own = [re.sub(r"\.(md|ipynb)$", "", entry["file"])] if "file" in entry else []
    return own + [name for section in entry.get("sections", []) for name in _names(section)]


def read_page(source: Path, name: str) -> NotebookNode:
    if (source / f"{name}.ipynb").exists():
        return nbformat.read(source / f"{name}.ipynb", as_version=4)
    text = (source / f"{name}.md").read_text("utf-8")
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])


def _labels(page: Page) -> Iterator[tuple[str, Label]]:
    """Numbered as on the site, so that a lecturer's "equation 3.2" is the student's too."""
    counts: Counter[str] = Counter()
    for found in _NUMBERED.finditer(page.prose):
        if found["target"]:
            yield found["target"], Label(page, found["heading"], found["target"])
            continue
        kind = found["kind"] or "equation"
        counts[kind] += 1
        number = f"{page.chapter}.{counts[kind]}" if page.chapter else str(counts[kind])
        title = f"{kind.capitalize()} {number}" if found["kind"] else f"({number})"
        anchor = found["label"] or f"equation-{found['equation']}"
        yield found["label"] or found["equation"], Label(page, title, anchor)


def _slug(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))


def _site_id(heading: str) -> str:
    """As docutils makes it, which a student's installation does not have."""
    letters = unicodedata.normalize("NFKD", heading.lower()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", letters).lstrip("-0123456789").rstrip("-")
