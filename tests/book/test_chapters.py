"""What every chapter promises its reader, and nbval cannot see."""

import inspect
import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest

from linclass import datasets, textbook
from linclass._site.execute import extra_of

ROOT = Path(__file__).parents[2]
BOOK = ROOT / "book"
NOTEBOOKS = sorted(BOOK.glob("*.ipynb"))
CHAPTERS = sorted(BOOK.glob("[0-9][0-9]_*.ipynb"))


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def pictures(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.outputs)


def questions(path):
    """For each "Check yourself" box, its options and their verdicts, as (letter, text) pairs."""
    for box in re.findall(r"\{admonition\} Check yourself\n(.*?)\n````", prose(path), re.S):
        asked, answer = box.split("```{dropdown} Answer\n")
        options = re.findall(r"^\*\*\((\w)\)\*\* (.+)", asked, re.M)
        yield options, re.findall(r"^\*\*\((\w)\) is (right|wrong)\.\*\* \S", answer, re.M)


def test_the_table_of_contents_lists_every_page():
    listed = re.findall(r"(?:root|file): book/([\w/]+)", (ROOT / "_toc.yml").read_text("utf-8"))
    assert len(CHAPTERS) == 11
    pages = [*NOTEBOOKS, *BOOK.glob("*.md"), *BOOK.glob("homework/*.ipynb")]
    assert sorted(listed) == sorted(p.relative_to(BOOK).with_suffix("").as_posix() for p in pages)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_all_its_parts(path):
    text = prose(path)
    exercises = re.findall(r"\{exercise\} .*\n:label: (\S+)", text)
    assert len(exercises) >= 6
    assert re.findall(r"\{solution\} (\S+)\n:class: dropdown", text) == exercises
    assert text.count("{admonition} Check yourself") == text.count("{dropdown} Answer") >= 3
    *_, take_aways, practice, reading = re.findall(r"^## (.*)", text, re.M)
    assert [take_aways, practice, reading] == ["Take-aways", "Exercises", "Further reading"]
    assert "{cite:p}" in text.partition("## Further reading")[2]
    assert len(re.findall(r"\$\$ \([\w-]+\)", text)) >= 3
    assert sum(map(pictures, cells(path, "code"))) >= 4


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_question_has_one_right_option_and_a_reason_for_each(path):
    for options, verdicts in questions(path):
        assert "".join(dict(options)) == "".join(dict(verdicts)) in ("abc", "abcd")
        assert [verdict for _, verdict in verdicts].count("right") == 1


def test_neither_its_place_nor_its_length_gives_the_right_option_away():
    wins, asked = Counter(), [question for path in CHAPTERS for question in questions(path)]
    for options, verdicts in asked:
        (right,) = (letter for letter, verdict in verdicts if verdict == "right")
        lengths = {letter: len(text) for letter, text in options}
        wins[right] += 1
        wins["last"] += right == max(lengths)
        wins["longest"] += right == max(lengths, key=lengths.get)
        wins["shortest"] += right == min(lengths, key=lengths.get)
    assert max(wins.values()) < 0.45 * len(asked), wins


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_figure_has_alt_text_of_its_own(path):
    for cell in filter(pictures, cells(path, "code")):
        assert pictures(cell) == 1
        assert len(cell.metadata.mystnb.image.alt) > 40


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_cell_is_compared_and_none_stores_a_complaint(path):
    for cell in cells(path, "code"):
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert "raises-exception" not in cell.metadata.get("tags", [])
        assert not [o for o in cell.outputs if "ename" in o or o.get("name") == "stderr"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_assertions_stay_out_of_the_readers_way(path):
    checks = [cell for cell in cells(path, "code") if re.search(r"^ *assert ", cell.source, re.M)]
    assert checks
    for cell in checks:
        assert cell.metadata.tags == ["remove-cell"]
        assert cell.metadata.jupyter.source_hidden
        assert not cell.outputs


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_interactive_figures_keep_their_data_only_where_the_build_cannot_make_it(path):
    stored = path.read_text("utf-8")
    assert "An interactive figure" in stored or path.stem == "project"
    kept = {r"<script data-linclass type=\"application/json\">"} if extra_of(path) else set()
    found = set(re.findall("<script[^>]*>|vnd.jupyter.widget", stored))
    assert found == kept, "Run `make refresh`."


def test_every_algorithm_box_is_followed_by_a_sentence_and_its_function():
    shown = {}
    for path in CHAPTERS:
        page = nbformat.read(path, as_version=4).cells
        for i, cell in enumerate(page):
            for label in re.findall(r"\{prf:algorithm\} .*\n:label: alg-(\S+)", cell.source):
                sentence, code = page[i + 1 : i + 3]
                assert sentence.cell_type == "markdown"
                assert code.source.startswith("show_source(")
                assert not code.metadata.get("tags")
                shown[label.replace("-", "_")] = code.outputs[0].data["text/plain"]
    assert len(shown) == " ".join(map(prose, CHAPTERS)).count("{prf:algorithm}") >= 9
    for name, source in shown.items():
        assert inspect.getsource(getattr(textbook, name)) in source


def test_every_glossary_entry_is_linked_from_a_chapter():
    entries = re.findall(r"^(\S.*)\n  \S", (BOOK / "glossary.md").read_text("utf-8"), re.M)
    links = re.findall(r"\{term\}`(?:[^`<]*<)?([^`>]+)>?`", " ".join(map(prose, CHAPTERS)))
    assert set(entries) == set(links)


@pytest.mark.parametrize("name", ["snippets", "imdb", "bbc", "languages"])
def test_the_corpora_page_describes_the_installed_data(name):
    corpus = datasets.load(name)
    row = f"| `{name}` | {len(corpus):,} | {', '.join(sorted(set(corpus.labels)))} |"
    assert row in (BOOK / "corpora.md").read_text("utf-8")


def test_chapter_10_shows_the_benchmarks_stored_output():
    stored = (ROOT / "benchmarks" / "wang_manning.txt").read_text("utf-8")
    results = stored[stored.index("| |") :].strip()
    assert results.count("\n|") == 7
    assert results in prose(CHAPTERS[9])
