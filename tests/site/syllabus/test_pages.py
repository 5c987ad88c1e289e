"""A course on the site, on paper and in the students' notebooks, built from the book's outline."""

import contextlib
import io
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from linclass._site import build, execute
from linclass._site.edition.notebooks import students_edition
from linclass._site.pdf.manuscript import manuscript

NAME = r"<b>R&D</b> *NLP* **101** | $5 or $6 {term}`x` [a](b) \(y\) {{ z }}"
COURSE = f"""
name: '{NAME}'
term: 2026
starts: 2026-12-28
chapters: 1-7, 10
assignments: HW2, hw4
schedule:
  - {{week: 1, topic: A | B, chapters: 1-3, slides: 1-2, assignments: 2, due: 2027-01-08}}
  - {{week: 2, chapters: "6, 9"}}
  - {{week: 2, date: Friday, topic: Guest}}
"""
ROWS = [
    ["Week", "Lecture", "Reading", "Homework"],
    [
        "1 from 28 December 2026",
        "A | B Slides 1 Slides 2",
        "1. Bag of words 2. Features, weights and scores 3. Naive Bayes is a linear classifier",
        "Homework 2 due 8 January 2027",
    ],
    ["2 from 4 January 2027", "", "6. Logistic regression 9. Two classes and many (optional)", ""],
    ["2 Friday", "Guest", "", ""],
]
PRIVATE = ["homework/hw2.ipynb", "homework/project_rubric.md", "activities/keys/1_cards.md"]
SECRET = "Onlyforthemarkers"


def build_quickly(source, out):
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as said:
        patch.setattr(execute, "execute", lambda notebooks: None)
        build.build(source, out)
    return said.getvalue()


@pytest.fixture(scope="module")
def built(with_course, tmp_path_factory):
    source, site = with_course(COURSE), tmp_path_factory.mktemp("site")
    for name in [*PRIVATE, "course/hw2/instructor/key.md"]:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(f"# {SECRET}")
    return site, build_quickly(source, site)


@pytest.fixture
def page(built):
    return lambda name: BeautifulSoup((built[0] / f"book/{name}.html").read_bytes(), "html.parser")


def words(element):
    for line_break in element.select("br"):
        line_break.replace_with(" ")
    return " ".join(element.get_text().split())


def rows(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tr")]


def marked(elements):
    return [words(each) for each in elements if "optional" in each.get_text()]


def rendered(content):
    text = "\n\n".join(cell.source for cell in nbformat.reads(content.decode(), 4).cells)
    return BeautifulSoup(MarkdownIt("commonmark").enable("table").render(text), "html.parser")


def test_a_warning_is_printed_once_and_the_site_is_built(built):
    assert built[1].count("Warning") == 1
    assert "Homework 4 needs chapter 9, which is not assigned." in built[1]


def test_every_page_has_the_name_as_text_and_leads_to_the_schedule(page):
    for name, link in [("welcome", ""), ("homework/hw1", "../welcome.html")]:
        (banner,) = page(name).select(".course-banner")
        assert words(banner) == f"{NAME}, 2026 · Schedule"
        assert banner.a["href"] == f"{link}#course-schedule"
    assert words(page("welcome").select("article h1 + p")[0]) == f"{NAME}, 2026 · Schedule"


def test_the_schedule(page, built):
    schedule = page("welcome").find(id="course-schedule").find_parent("section")
    assert rows(schedule.table) == ROWS
    links = [link["href"] for link in schedule.table.select("a")]
    assert links[:3] == [
        "../slides/lecture1.html",
        "../slides/lecture2.html",
        "01_bag_of_words.html",
    ]
    assert "homework/hw2.html" in links
    assert all((built[0] / "book" / link).is_file() for link in links)
    assert "Also assigned reading: 4. The perceptron; 5. Loss functions; 7." in words(schedule)
    assert "Also assigned work: Homework 4." in words(schedule)


def test_what_is_not_assigned_is_marked_and_keeps_its_number(page):
    sidebar = [entry.split()[:2] for entry in marked(page("welcome").select(".bd-docs-nav a"))]
    assert [first if first != "Homework" else second for first, second in sidebar] == [
        *["8.", "9.", "11.", "1:", "3:", "5:", "A"]
    ]
    chapters = marked(page("welcome").select("#the-chapters td"))
    assert [cell[:2] for cell in chapters] == ["08", "09", "11"]
    assert marked(page("homework").select("td")) == [
        f"{name} (optional)" for name in ["homework/hw1", "homework/hw3", "homework/hw5", "project"]
    ]
    for name in ["08_optimization", "homework/hw1"]:
        (note,) = page(name).select("article h1 + .admonition")
        assert words(note).startswith(f"Optional This is not assigned in {NAME}.")
    assigned = page("10_choosing_a_classifier").article
    assert words(assigned.h2).startswith("10.1. A section")
    assert "Optional" not in words(assigned)


def test_the_printed_edition_has_the_course_and_no_dead_link(with_course, built):
    paper = BeautifulSoup(manuscript(with_course(COURSE), built[0]), "html.parser")
    assert f"{NAME}, 2026" in words(paper.article)
    assert [row[2] for row in rows(paper.table)] == [row[2] for row in ROWS]
    assert words(paper).count("This is not assigned") == 7
    targets = {f"#{element['id']}" for element in paper.select("[id]")}
    assert {link["href"] for link in paper.select("a[href^='#']")} <= targets


def test_the_students_notebooks_have_the_course_but_homework_is_unchanged(with_course):
    site = "https://example.org/nlp/"
    plain = students_edition(with_course("", site), together=True)
    edition = students_edition(with_course(COURSE, site), together=True)
    changed = [name[:7] for name in edition if edition[name] != plain[name]]
    assert changed == ["00_star", "08_opti", "09_two_", "11_last", "appendi", "project"]
    start = rendered(edition["00_start_here.ipynb"])
    assert words(start.p) == f"{NAME}, 2026 · Schedule"
    assert rows(start.table) == ROWS
    links = [link["href"] for link in start.table.select("a")]
    assert links[1:3] == [f"{site}slides/lecture2.html", "01_bag_of_words.ipynb"]
    note = rendered(edition["08_optimization.ipynb"]).blockquote
    assert note.a["href"] == "00_start_here.ipynb#Schedule"


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("chapters: 1-7", ["reading"]),
        ("schedule: four weeks\nassignments: hw2, hw3, project", ["work"]),
        ("chapters: 1-7\nassignments: none", ["reading or work"]),
        ("schedule: four weeks\nchapters: all\nassignments: all", []),
    ],
)
def test_the_schedule_calls_optional_only_what_is(with_course, lines, said):
    start = rendered(students_edition(with_course(lines), together=True)["00_start_here.ipynb"])
    assert marked(start.select("p")) == [
        f"Any {kinds} that is not assigned is marked optional." for kinds in said
    ]


def test_a_name_alone_adds_no_schedule_and_no_mark(with_course):
    edition = students_edition(with_course("name: NLP"), together=True)
    assert words(rendered(edition["00_start_here.ipynb"])).startswith(
        "Welcome NLP Hello. More. The"
    )
    assert not [name for name, content in edition.items() if b"ptional" in content]


def test_no_key_rubric_or_master_reaches_the_site_or_its_wheel(built):
    files = {str(path): path.read_bytes() for path in built[0].rglob("*") if path.is_file()}
    with zipfile.ZipFile(next(built[0].glob("install/*.whl"))) as wheel:
        files |= {name: wheel.read(name) for name in wheel.namelist()}
    assert "linclass/_book/book/homework/hw2.ipynb" in files
    # The search index has words in lower case, and without their endings.
    stem = SECRET[:12].lower().encode()
    assert [name for name, content in files.items() if stem in content.lower()] == []


def test_the_search_for_leaks_in_our_site_and_wheels_knows_every_key_and_rubric(leaks):
    root = Path(__file__).parents[3]
    private = [root / "homework/project_rubric.md", *root.glob("activities/keys/*.md")]
    assert len(private) > 1
    assert [path.name for path in private if not leaks(path.name, path.read_bytes())] == []


def test_the_settings_of_the_first_release_still_build(with_course, tmp_path):
    source = with_course("")
    shutil.copy(Path(__file__).with_name("config_of_0.1.yml"), source / "_config.yml")
    build_quickly(source, tmp_path)
    welcome = (tmp_path / "book/welcome.html").read_text("utf-8")
    assert 'href="../notebooks/00_start_here.ipynb"' in welcome
    assert "install.js" in welcome
    assert not {"course-banner", "optional", "Schedule"} & set(re.findall(r"[\w-]+", welcome))
