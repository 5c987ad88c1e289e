"""The students' edition is plain Markdown, runs no test and no solution, and has no dead link."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linclass._site.edition.notebooks import students_edition
from linclass._site.syllabus.course import Course

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.name for path in ROOT.glob("book/[0-9]*.ipynb"))
GITHUBS = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)


def read(source, together):
    files = students_edition(source, together=together)
    return {name: nbformat.reads(content.decode(), 4) for name, content in files.items()}


@pytest.fixture(scope="module")
def edition():
    """Without the instructor's course, whose name may have signs that look like stray Markdown."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("linclass._site.edition.notebooks.read_course", lambda source: Course())
        return read(ROOT, together=True)


def rendered(notebook):
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(GITHUBS.render, texts)), "html.parser")


def tagged(name, tag):
    cells = nbformat.read(ROOT / "book" / name, 4).cells
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def test_the_folder_begins_with_the_welcome_page_and_has_the_chapters_in_order(edition):
    listed = sorted({name.partition("/")[0] for name in edition})
    assert listed == ["00_start_here.ipynb", *CHAPTERS, "appendix", "homework", "project.ipynb"]


def test_it_is_the_same_every_time_and_valid():
    first = students_edition(ROOT, together=True)
    assert first == students_edition(ROOT, together=True)
    assert not [name for name in first if re.search(rb" at 0x[0-9a-f]+", first[name])]
    for content in first.values():
        nbformat.validate(nbformat.reads(content.decode(), 4))


def test_no_myst_is_left(edition):
    for name, notebook in edition.items():
        page = rendered(notebook)
        assert not page.select("code[class*='{']"), name
        for each in page.select("code, .math"):
            each.replace_with("`")
        left = r"\{[\w:]+\}`|^:\w+:|^\([\w-]+\)=|\$|\]\(|\*\*|install/WHEEL"
        assert re.findall(left, page.get_text(), re.MULTILINE) == [], name


@pytest.mark.parametrize("together", [True, False])
def test_every_link_leads_to_a_page_or_a_heading(together):
    pages = {name: rendered(notebook) for name, notebook in read(ROOT, together).items()}
    links = [(name, a["href"]) for name in pages for a in pages[name].select("a[href]")]
    inner = [(name, link) for name, link in links if not link.startswith("http")]
    assert len(inner) > 100
    for name, link in inner:
        path, _, heading = unquote(link).partition("#")
        assert together or not path
        target = posixpath.normpath(f"{name}/../{path}") if path else name
        headings = [each.get_text().replace(" ", "-") for each in pages[target].select("h1,h2,h3")]
        assert not heading or heading in headings, (name, link)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_keeps_its_code_and_drops_its_checks(edition, tasks, name):
    source = nbformat.read(ROOT / "book" / name, 4).cells
    left_out = tagged(name, "remove-cell") + tagged(name, "hide-cell")
    to_fill_in = ["", *(task.starter for task in tasks.values())]
    _install, *code = [
        c for c in edition[name].cells if c.cell_type == "code" and c.source not in to_fill_in
    ]
    kept = [c for c in source if c.cell_type == "code" and c not in left_out]
    assert [(c.source, len(c.outputs)) for c in code] == [(c.source, len(c.outputs)) for c in kept]
    assert not [cell for cell in code if "assert " in cell.source or cell.execution_count]


@pytest.mark.parametrize("name", CHAPTERS)
def test_an_exercise_has_a_cell_to_work_in_and_then_a_folded_solution(edition, tasks, name):
    cells = edition[name].cells
    starters = {task.page: task.starter for task in tasks.values()}
    places = [n for n, cell in enumerate(cells) if cell.source.startswith("### Exercise")]
    assert len(places) == (ROOT / "book" / name).read_text("utf-8").count("{exercise}")
    for number, place in enumerate(places, 1):
        work, solution = cells[place + 1 : place + 3]
        starter = starters.get(f"book/{Path(name).stem}", "") if place == places[-1] else ""
        assert (work.cell_type, work.source) == ("code", starter)
        assert "import try_out" not in cells[place].source
        assert f"Solution to Exercise {int(name[:2])}.{number}<" in solution.source
    listings = [code.get_text() for code in rendered(edition[name]).select("details pre code")]
    for cell in tagged(name, "hide-cell"):
        assert cell.source.removeprefix("# Solution\n") + "\n" in listings
        assert all(o.text.rstrip() + "\n" in listings for o in cell.outputs if "text" in o)


def test_a_chapter_carries_its_terms_and_references_and_says_how_to_get_a_figure(edition):
    text = " ".join(rendered(edition["04_perceptron.ipynb"]).get_text().split())
    assert "from 1943 [1]" in text
    assert "References Warren S. McCulloch and Walter Pitts. A logical calculus" in text
    assert "epoch. One pass through the training set." in text
    assert '"model not found"?' in text


def test_the_appendix_has_what_sphinx_would_have_generated(edition):
    def text(name):
        return rendered(edition[f"appendix/{name}.ipynb"]).get_text()

    names = (ROOT / "tests/public_names.txt").read_text("utf-8").split()
    missing = [name for name in names if name not in text("reference")]
    assert missing == ["linclass.textbook.OFFSET"]  # a string, with no docstring of its own
    assert "Softmax(scores, truth=None)" in text("reference")
    entries = (ROOT / "book/references.bib").read_text("utf-8").count("\n@") + 1
    assert len(rendered(edition["appendix/bibliography.ipynb"]).select("li")) == entries
    assert "Spärck Jones" in text("bibliography")


def test_an_included_file_is_put_in_its_place(small_book):
    page = "# Page\n\n```{include} n.txt\n:start-line: 2\n```\n\n```{literalinclude} n.txt\n"
    source = small_book(page + ":lines: 1-2\n```")
    (source / "book/n.txt").write_text("one\ntwo\n*three*\n")
    cells = read(source, together=True)["00_start_here.ipynb"].cells
    assert [cell.source for cell in cells[2:4]] == ["*three*", "```text\none\ntwo\n```"]


@pytest.mark.parametrize(
    ("address", "link"),
    [
        (
            {"site": "https://example.org/nlp"},
            "[it](https://example.org/nlp/book/more.html#a-part)",
        ),
        (
            {"repository": "https://github.com/ada/course"},
            "[it](https://github.com/ada/course/blob/notebooks/appendix/more.ipynb)",
        ),
        ({}, "it"),
    ],
)
def test_a_notebook_on_its_own_links_to_the_published_book(small_book, address, link):
    source = small_book("# Page\n\nSee [it](more.md#a-part), not `[this](more.md)`.", **address)
    (source / "book/more.md").write_text("# More\n\n(a-part)=\n## A part\n")
    (source / "_toc.yml").write_text("root: book/page\nchapters:\n- file: book/more\n")
    cells = read(source, together=False)["00_start_here.ipynb"].cells
    assert cells[2].source == f"See {link}, not `[this](more.md)`."


@pytest.mark.parametrize(
    ("together", "link"),
    [
        (True, "appendix/more.ipynb#Zipf's-law-(again)"),
        (False, "https://example.org/book/more.html#zipf-s-law-again"),
    ],
)
def test_a_link_to_a_heading_names_it_as_jupyter_or_the_site_does(small_book, together, link):
    source = small_book("# Page\n\n[It](more.md#zipfs-law-again)", site="https://example.org")
    (source / "book/more.md").write_text("# More\n\n## Zipf's law (again)\n")
    (source / "_toc.yml").write_text("root: book/page\nchapters:\n- file: book/more\n")
    assert rendered(read(source, together)["00_start_here.ipynb"]).a["href"] == link


def test_the_glossary_and_the_notation_lead_to_headings(edition):
    for name in ["glossary", "notation"]:
        links = [a["href"] for a in rendered(edition[f"appendix/{name}.ipynb"]).select("a")]
        assert "../03_naive_bayes.ipynb#Zero-counts-and-smoothing" in links
        assert [link for link in links if link.endswith(".ipynb")] == []


def test_an_instructors_own_box_becomes_a_quotation(small_book):
    cells = read(small_book("# Page\n\n:::{tip}\n$$\na = b\n$$ (mine)\n:::"), together=True)
    assert cells["00_start_here.ipynb"].cells[2].source == "> **Tip**\n>\n> $$a = b \\tag{1}$$"
