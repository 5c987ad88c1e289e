"""One page, as its ".pdf" button and Ctrl-P print it."""

import io
import re
import unicodedata

import pytest
from pypdf import PdfReader

A4 = 718  # pixels, between margins of a centimetre
STATE = """() => [
  document.documentElement.dataset.theme,
  ...[...document.querySelectorAll("article details")].map((fold) => fold.open),
  ...[...document.querySelectorAll(".solution")].map((box) => box.matches(".toggle-hidden")),
]"""
PAST_THE_MARGIN = """(all) => all
  .filter((e) => e.getBoundingClientRect().right > document.documentElement.clientWidth + 1
    || (e.matches("pre, mjx-container") && e.scrollWidth > e.clientWidth + 2))
  .map((e) => e.textContent.slice(0, 60))"""
FOLDED = ".check .sd-card-body p, .solution section > p, .tag_hide-cell pre"
COLOURS = "(all) => all.map((e) => getComputedStyle(e).color)"


def letters(text):
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKC", text))


def test_a_chapter_from_a_phone_in_the_dark_theme(visit):
    page = visit("book/10_choosing_a_classifier", unfold=False, width=390, color_scheme="dark")
    page.locator(".solution .toggle-button").nth(1).click()
    page.locator("article h1").evaluate(
        "(h1) => h1.insertAdjacentHTML('afterend', '<p class=screen-only>Press me</p>')"
    )
    before = page.evaluate(STATE)
    assert before[0] == "dark"

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4, "height": 900})
    wide = page.locator("article :is(table, pre, div.math > mjx-container)")
    assert wide.evaluate_all(PAST_THE_MARGIN) == []
    text = page.locator("article :is(p, td, pre, .linclass-figure):visible")
    colours = set(text.evaluate_all(COLOURS))
    assert [c for c in colours if sum(map(float, re.findall(r"[\d.]+", c)[:3])) > 384] == []
    assert page.locator(".screen-only:visible, .cell summary:visible").count() == 0
    listed = page.locator("#jb-print-toc a:visible").evaluate_all("all => all.map((a) => a.hash)")
    assert page.locator(", ".join(listed)).locator("visible=true").count() == len(listed) > 5
    folded = page.locator(FOLDED)
    assert folded.locator("visible=true").count() == folded.count() > 15
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.evaluate(STATE) == before


@pytest.mark.slow
def test_the_pdf_itself_has_the_answers(visit, firefox):
    if firefox:
        pytest.skip("Playwright prints only from Chromium.")
    page = visit("book/04_perceptron", unfold=False, color_scheme="dark")
    before = page.evaluate(STATE)
    answers = page.locator(FOLDED).filter(has_not=page.locator(".math")).all_text_contents()
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4")))
    printed = letters("".join(sheet.extract_text() for sheet in pdf.pages))
    assert len(answers) > 5
    assert [answer for answer in answers if letters(answer)[-30:] not in printed] == []
    assert page.evaluate(STATE) == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["04_perceptron", "homework/hw4", "speed", "notation", "corpora"])
def test_wide_tables_and_equations_fit_the_paper(visit, name):
    page = visit(f"book/{name}", width=1280)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4, "height": 900})
    wide = page.locator("article :is(table, pre, div.math > mjx-container)")
    assert wide.count() > 0
    assert wide.evaluate_all(PAST_THE_MARGIN) == []
