"""Every page of the built site, as a reader with no network gets it."""

import io
import re
import sys
import unicodedata
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from linclass._site.pdf import printing
from linclass.widgets._bundle import PLACEHOLDER

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
PAGES = re.findall(r"(?:root|file): (book/\S+)", (ROOT / "_toc.yml").read_text("utf-8"))
NOTEBOOKS = [name for name in PAGES if (ROOT / f"{name}.ipynb").exists() and "homework" not in name]
SAMPLE = [NOTEBOOKS[3], "book/homework/hw1", "book/reference"]  # one page of each kind
SETTLE = """async () => {
  await new Promise(requestAnimationFrame);
  for (const animation of document.getAnimations()) animation.finish();
  // One frame lays the column out, and the next fits the equations to it.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
ARTICLE = "article.bd-article"
# A point on the exercise's name, which is the last text in a solution's bar.
ON_THE_NAME = """(bar) => {
  const words = document.createRange();
  const texts = [...bar.childNodes].filter((node) => node.textContent.trim());
  words.selectNodeContents(texts.at(-1));
  const line = [...words.getClientRects()].at(-1);
  const box = bar.getBoundingClientRect();
  return { x: line.x + line.width / 2 - box.x, y: line.y + line.height / 2 - box.y };
}"""

# Boxes that hide content at the side, and lack either a note that says so or a tab stop.
CUT_WITHOUT_A_CUE = """(article) => [...article.querySelectorAll(":not(mjx-container *, svg *)")]
  .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 2)
  .filter((box) => getComputedStyle(box).overflowX !== "visible" && !box.matches("input, textarea"))
  .filter((box) => {
    const notes = [getComputedStyle(box, "::before"), getComputedStyle(box.parentNode, "::after")];
    return box.tabIndex < 0 || !notes.some((note) => note.content.includes("sideways"));
  })
  .map((box) => `${box.tagName}.${box.className}: ${box.textContent.slice(0, 60)}`)"""


def broken_links(page, address):
    links = page.locator("a[href]").evaluate_all("links => links.map((link) => link.href)")
    for link in {link for link in links if link.startswith(address)}:
        path, anchor = SITE / unquote(urlsplit(link).path[1:]), unquote(urlsplit(link).fragment)
        if not path.is_file() or (anchor and f'id="{anchor}"' not in path.read_text("utf-8")):
            yield link


def stored_outputs(name):
    cells = nbformat.read(ROOT / f"{name}.ipynb", as_version=4).cells
    return [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]


def check_it_is_light_and_its_figures_are_alive(page, name):
    own = (
        "performance.getEntries().filter((e) => e.decodedBodySize && !e.name.includes('/_static/'))"
    )
    assert 10_000 < sum(page.evaluate(f"{own}.map((e) => e.decodedBodySize)")) < 2_000_000
    figures = page.locator(".linclass-figure").all()
    made = [
        data for data in stored_outputs(name) if "interactive figure" in data.get("text/html", "")
    ]
    assert len(figures) == len(made)
    assert figures or name == "book/project"
    assert page.locator(f"{ARTICLE} [type*=jupyter]").count() == 0
    assert "<Retrain" not in page.locator(ARTICLE).inner_text()
    for figure in figures:
        before = figure.inner_text()
        control = figure.locator("textarea, [type=range], [aria-pressed=false]").first
        if control.get_attribute("type") == "button":
            control.click()
        else:
            control.press(
                "Home" if control.input_value() == control.get_attribute("max") else "End"
            )
            control.press_sequentially(" $x$ con <b>hi</b>")
        assert figure.inner_text() != before
        figure.get_by_role("button", name="Reset").click()
        assert figure.inner_text() == before


def check_nothing_is_cut_on_a_phone(page):
    page.evaluate(SETTLE)
    assert page.locator(ARTICLE).evaluate(CUT_WITHOUT_A_CUE) == []
    needless = "all => all.filter((e) => e.scrollWidth <= e.clientWidth).map((e) => e.textContent)"
    assert page.locator(".more-right").evaluate_all(needless) == []
    assert page.locator("span.math.more-right").all_text_contents() == []


def check_its_maths_and_code_fit(page):
    assert page.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
    assert page.locator("mjx-mtext[style*=red]").count() == 0  # an unknown macro
    too_wide = "all => all.filter((e) => e.scrollWidth > e.clientWidth + 2).map((e) => e.innerHTML)"
    assert (
        page.locator("div.math mjx-container, .cell > .cell_input pre").evaluate_all(too_wide) == []
    )


def check_its_prose_has_no_raw_tex(page):
    # In an instructor's own text, such as the course's name, each of these signs has a span.
    as_typed = page.locator("span:not([class])", has_text=re.compile(r"^[$\\]$"))
    page.locator("code").or_(as_typed).evaluate_all("all => all.forEach((each) => each.remove())")
    prose = page.locator(f"{ARTICLE} :is(p, td, th):not(.cell *)").all_inner_texts()
    assert [text for text in prose if re.search(r"\$.*\$|\\[a-z(]", text)] == []


@pytest.mark.parametrize("name", [*PAGES, "genindex", "search"])
def test_a_page_on_a_phone_and_then_on_a_desktop(visit, address, serious_findings, name):
    """In one visit, because typesetting a page takes longer than checking it.

    axe comes before the resizing, after which the theme takes a while to renew its tab stops.
    """
    page = visit(name, width=390, color_scheme="dark")
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert list(broken_links(page, address)) == []
    if name not in PAGES:
        return
    check_nothing_is_cut_on_a_phone(page)
    assert page.locator("div.math:has(.more-right)").all_text_contents() == []
    assert serious_findings(page, ARTICLE, contrast=False) == []
    page.set_viewport_size({"width": 1280, "height": 900})
    page.evaluate(SETTLE)
    check_its_maths_and_code_fit(page)
    if name in NOTEBOOKS:
        check_it_is_light_and_its_figures_are_alive(page, name)
    check_its_prose_has_no_raw_tex(page)


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
def test_a_page_on_the_narrowest_phone(visit, name):
    page = visit(name, width=320)
    check_nothing_is_cut_on_a_phone(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(("width", "theme"), [(390, "dark"), (1280, "light")])
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in SAMPLE else pytest.mark.slow) for n in PAGES]
)
def test_a_page_is_accessible_in_each_theme(visit, serious_findings, name, width, theme):
    page = visit(name, width=width, color_scheme=theme)
    assert page.locator("html").get_attribute("data-theme") == theme
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert serious_findings(page, ARTICLE) == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does Chromium use fontconfig.")
@pytest.mark.parametrize(
    ("family", "font"),
    [
        ("system-ui", "DejaVu Sans"),
        ("sans-serif", "DejaVu Sans"),
        ("'Liberation Serif', 'Noto Serif', Georgia, serif", "DejaVu Serif"),
        ("ui-monospace, 'Liberation Mono', Menlo, monospace", "DejaVu Sans Mono"),
    ],
)
def test_layout_is_measured_in_the_same_wide_fonts_whatever_is_installed(new_page, family, font):
    page = new_page()
    page.set_content(f'<p style="font-family: {family}">Weights</p>')
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": "p"})
    used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert [each["familyName"] for each in used] == [font]


@pytest.mark.parametrize("hand", ["mouse", "touch", "keyboard"])
def test_a_solutions_bar_opens_and_shuts_that_solution_alone(visit, hand):
    page = visit(NOTEBOOKS[1], unfold=False, width=390, has_touch=hand == "touch")
    solutions = page.locator(".solution").all()

    def press(solution):
        bar = solution.locator(".admonition-title")
        if hand == "keyboard":
            bar.locator("a, button").first.press("Enter")  # where Tab stops first
        else:
            (bar.tap if hand == "touch" else bar.click)(position=bar.evaluate(ON_THE_NAME))

    for number, expected in [(0, [0]), (2, [0, 2]), (0, [2])]:
        press(solutions[number])
        shown = [each.locator("section p").first.is_visible() for each in solutions]
        assert [i for i, is_open in enumerate(shown) if is_open] == expected
    assert "#" not in page.url


def test_a_solutions_button_is_named_after_it(visit):
    page = visit(NOTEBOOKS[1], unfold=False)
    button = page.get_by_role("button", name=re.compile(r"^Solution to Exercise 1\.1 "))
    button.press("Space")
    assert button.get_attribute("aria-expanded") == "true"


def test_search_finds_the_averaged_perceptron_in_its_chapter(new_page, address):
    page = new_page()
    page.goto(f"{address}/search.html?q=averaged+perceptron")
    assert "04_perceptron" in page.locator("ul.search a").first.get_attribute("href")


def test_the_reference_shows_each_widgets_arguments(visit):
    page = visit("book/reference")
    assert "Softmax(scores, truth=None)" in page.locator(ARTICLE).inner_text()
    assert "(*args, **kwargs)" not in page.locator(ARTICLE).inner_text()


def test_every_entry_of_the_reference_leads_to_its_definition(visit):
    page = visit("book/reference")
    entries = page.locator("dt.sig[id]").evaluate_all(
        "all => all.map((dt) => [dt.id, dt.querySelector('a:has(.viewcode-link)')?.href])"
    )
    assert len(entries) > 100
    assert [name for name, link in entries if not link] == []
    for name, link in entries:
        source = BeautifulSoup((SITE / urlsplit(link).path[1:]).read_bytes(), "html.parser")
        definition = source.find(id=urlsplit(link).fragment).get_text()
        last = name.rpartition(".")[2]
        assert re.search(rf"\b(def|class) {last}\b|\b{last}(:| =)", definition), name


def test_a_page_of_source_on_a_phone(visit, address):
    page = visit("_modules/linclass/models/perceptron", width=390, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert list(broken_links(page, address)) == []
    page.locator("a.viewcode-back").first.click()
    assert page.url.endswith("/book/reference.html#linclass.Perceptron")


def test_the_site_holds_nothing_that_is_kept_from_students(address, leaks):
    files = [path for path in SITE.rglob("*.*") if path.suffix in (".html", ".ipynb", ".md", ".js")]
    handed_out = {path.name for path in SITE.glob("notebooks/homework/*.ipynb")}
    assert handed_out == {path.name for path in ROOT.glob("homework/hw*")}
    assert [
        (path.name, leak)
        for path in files
        if "_static" not in path.parts
        for leak in leaks(path.name, path.read_bytes())
    ] == []


def squeezed(text):
    """Without spaces and ligatures, which a PDF does not keep as they were typed."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_the_printed_edition(browser, address):
    pdf = PdfReader(io.BytesIO(printing.print_book(browser, ROOT, SITE)))
    pages = [squeezed(page.extract_text()) for page in pdf.pages]
    parts = [item for item in pdf.outline if not isinstance(item, list)][1:]
    assert len(parts) == len(PAGES) + 1  # and the answers
    welcome = pdf.get_destination_page_number(parts[0])
    for part in parts:
        title, number = squeezed(part.title), pdf.get_destination_page_number(part) + 1
        assert f"{title}{number}" in "".join(pages[1:welcome])
        assert pages[number - 1].count(title) >= 2  # as the heading, and in the margin
        assert str(number) in pages[number - 1]
    whole = "".join(pages)
    assert not re.search(r"page000|\\theta", whole)
    assert squeezed(PLACEHOLDER) not in whole
    assert "[source]" not in whole
    assert "Watchaclassifierdecide" in pages[welcome]
    for exercise, number in re.findall(r"Exercise(\d+\.\d)\([^)]*\)Solutiononpage(\d{3})", whole):
        assert f"SolutiontoExercise{exercise}" in pages[int(number) - 1]
    assert whole.count("Solutiononpage") == whole.count("SolutiontoExercise") >= 60


@pytest.mark.parametrize(
    "html", [f"<pre>{'long ' * 99}</pre>", "<table width=2000>", "<span class=math>x</span>"]
)
def test_printing_notices_what_is_cut_off_or_not_typeset(new_page, html):
    page = new_page()
    page.set_content("<pre>short</pre>")
    assert page.evaluate(printing.script("faults.js")) == []
    page.set_content(html)
    assert page.evaluate(printing.script("faults.js")) != []
