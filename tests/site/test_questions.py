"""What the build makes of "Check yourself" boxes, and where it puts the practice."""

import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

SETTINGS = {
    "extensions": ["myst_parser", "sphinx_design", "linclass._site.questions"],
    "myst_enable_extensions": ["dollarmath"],
}
FAULTS = {
    "needs one right option, and has 2": ("ab", ["(a) is right.", "(b) is right."]),
    "needs one right option, and has 0": ("ab", ["(a) is wrong.", "(b) is wrong."]),
    "needs one reason for (b), and has 0": ("ab", ["(a) is wrong.", "(b) is correct."]),
    "needs one reason for (a), and has 2": ("ab", ["(a) is wrong.", "(a) is right."]),
    "has a reason for (c), but no": ("ab", ["(a) is wrong.", "(b) is right.", "(c) is wrong."]),
    "has more than one option (a)": ("aab", ["(a) is wrong.", "(b) is right."]),
    "needs two options or more": ("", ["(a) is right."]),
}


def box(question, letters="ab", reasons=("(a) is wrong.", "(b) is right.")):
    options = "".join(f"**({letter})** An option.\n\n" for letter in letters)
    answer = "".join(f"**{opening}** Because\n\n$$x = 1$$\n\nand so on.\n\n" for opening in reasons)
    fold = f"```{{dropdown}} Answer\n{answer}```"
    head = "````{admonition} Check yourself\n:class: hint check"
    return f"{head}\n\n{question}\n\n{options}{fold}\n````\n\n"


class Book:
    """Built by Sphinx alone, which takes a tenth of the time. A second build reuses the first."""

    def __init__(self, root):
        self.source, self.site = root / "source", root / "site"
        (self.source / "book").mkdir(parents=True)

    def build(self, pages):
        for path in self.source.glob("book/*"):
            path.unlink()
        listed = "\n".join(f"book/{name}" for name in pages)
        (self.source / "index.md").write_text(f"# Book\n```{{toctree}}\n:numbered:\n{listed}\n```")
        for name, text in pages.items():
            (self.source / f"book/{name}.md").write_text(f"# {name[3:]}\n\n{text}")
        warnings, folders = io.StringIO(), [self.source, None, self.site, self.site / ".trees"]
        with docutils_namespace():
            Sphinx(*folders, "html", dict(SETTINGS), status=None, warning=warnings).build()
        return warnings.getvalue()

    def page(self, name):
        return BeautifulSoup((self.site / f"book/{name}.html").read_bytes(), "html.parser")

    def answerable(self):
        script = (self.site / "_static/linclass-answerable.js").read_text()
        return {page["title"]: page["ids"] for page in json.loads(re.search(r"\[.*\]", script)[0])}


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


def test_a_box_keeps_its_id_when_it_moves_and_a_free_form_box_is_left_alone(book):
    def ids():
        return [(each.select("p")[1].text, each.get("id")) for each in page().select(".check")]

    def page():
        return book.page("01_trees")

    boxes = [box("Why?"), box("How?"), box("Old?", reasons=["The second."])]
    assert book.build({"01_trees": "".join([*boxes, box("Why?")])}) == ""
    before = ids()
    assert len({name for _, name in before}) == 4
    assert before[2] == ("Old?", None)
    assert book.answerable() == {"1. trees": {"checks": [name for _, name in before if name]}}
    right = page().select(".check .sd-dropdown .lq-is-right")[0]
    assert " ".join(right.text.split()) == r"(b) is right. Because \[x = 1\] and so on."
    assert book.build({"01_trees": "".join(boxes[::-1])}) == ""
    assert ids() == before[2::-1]


def test_an_inconsistent_box_is_a_warning_that_says_where_and_what(book):
    text = "".join(box(f"Fault {n}?", *form) for n, form in enumerate(FAULTS.values()))
    lines = book.build({"01_trees": text}).splitlines()
    for n, (line, fault) in enumerate(zip(lines, FAULTS, strict=True)):
        assert re.search(r"01_trees\.md:\d+", line)
        assert f'box that begins "Fault {n}?" {fault}' in line
    assert book.answerable() == {}


def test_practice_follows_a_chapter_that_is_renumbered_and_moves_no_section(book):
    task = "```{note}\n:class: answerable in-page\n:name: task\nWrite it.\n```\n"
    chapter = f"## Practice\n\n{task}\n## Further reading\n"
    assert book.build({"09_trees": "", "02_choosing_a_classifier": chapter}) == ""
    page = book.page("02_choosing_a_classifier")
    assert [(s["id"], s.h2.text.rstrip("¶")) for s in page.select("section section")] == [
        ("practice", "2.1. Practice"),
        ("further-reading", "2.2. Further reading"),
        ("practice-questions", "2.3. Practice"),
    ]
    assert page.select("script[src*=mathjax]")  # though the chapter has no maths of its own
    ((title, ids),) = book.answerable().items()
    assert (title, ids["code"], len(ids["practice"])) == ("2. choosing_a_classifier", ["task"], 6)
    assert "practice-sign-test" in ids["practice"]
    written = {f"practice-{path.stem}" for path in book.site.glob("_static/linclass-practice/*")}
    assert written == set(ids["practice"])
    assert book.build({"09_trees": ""}) == ""
    assert book.answerable() == {}
