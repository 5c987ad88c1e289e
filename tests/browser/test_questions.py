"""The checks, the practice and the progress on the built site, worked as a reader would."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from linclass._quiz.bank import bank
from linclass._quiz.markup import as_inline_html
from linclass._quiz.practice.variants import for_the_site

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
CHAPTERS = re.findall(r"file: (book/\d\d_\w+)", (ROOT / "_toc.yml").read_text("utf-8"))
CHAPTER = "book/09_two_classes_and_many"
QUESTIONS = {question.name: question for question in bank()}
NUMBER, CHOICE = "two-blocks-to-a-sigmoid", "which-sigmoid"
DAMAGE_EVERY_VALUE = "(text) => { for (const key in { ...localStorage }) localStorage[key] = text }"
FULL_STORAGE = "Storage.prototype.setItem = (key) => { if (/^linclass/.test(key)) throw Error() }"
# Gives each answer to the variant on show, and tells what the page said and what does not fit.
ANSWER_ALL = r"""async (question, answers) => {
  const settled = () => new Promise((resolve) => setTimeout(resolve));
  const words = (element) => {
    const copy = element.cloneNode(true);
    for (const math of copy.querySelectorAll(".math")) math.remove();
    return copy.textContent.replace(/[^\p{L}\d]/gu, "");
  };
  const press = (name) =>
    [...question.querySelectorAll("button")].find((each) => each.textContent === name).click();
  const faults = [];
  function lookForFaults() {
    const edge = question.getBoundingClientRect().right - 4;
    for (const each of question.querySelectorAll("mjx-math > *, table, code, text, .lq-button")) {
      if (each.getBoundingClientRect().right > edge) faults.push(each.outerHTML.slice(0, 300));
    }
    for (const each of question.querySelectorAll(".lq-table")) {
      if (each.scrollWidth > each.clientWidth + 1) faults.push(`scrolls: ${each.innerText}`);
    }
    const bad = ".math:not(:has(mjx-container)), mjx-merror, mjx-container[tabindex='0']";
    for (const each of question.querySelectorAll(bad)) faults.push(each.outerHTML.slice(0, 300));
  }
  const said = [];
  await settled();
  const asked = words(question.querySelector(".lq-asked"));
  const options = [...question.querySelectorAll(".lq-choice > div")];
  const sources = options.map((option) => {
    const copy = option.cloneNode(true);
    const formulas = MathJax.startup.document.getMathItemsWithin(option).map((item) => item.math);
    for (const math of copy.querySelectorAll(".math")) math.replaceWith(formulas.shift());
    return copy.textContent;
  });
  for (const answer of answers) {
    if (options.length) options[sources.indexOf(answer)].click();
    else question.querySelector("input").value = answer;
    press("Check");
    await settled();
    const reply = question.querySelector(".lq-reply");
    said.push([reply.dataset.verdict, words(reply)]);
    lookForFaults();
  }
  press("Solution");
  question.querySelector("details")?.setAttribute("open", "");
  await settled();
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  lookForFaults();
  const solution = words(question.querySelector(".lq-solution"));
  press("New numbers");
  return { asked, said, solution, faults };
}"""


def letters(markdown):
    """Its letters and digits, without the maths, or a list's numbers, which the browser draws."""
    return re.sub(r"[\W_]", "", re.sub(r"(?m)\$+[^$]*\$+|^\d\. ", "", markdown))


def open_question(page, name):
    question = page.locator(f"#practice-{name}")
    question.locator(".lq-opener").press("Enter")
    question.locator(".lq-asked").wait_for()
    return question


def press(root, name):
    root.get_by_role("button", name=name, exact=True).press("Enter")


def answer(question, text):
    question.get_by_role("textbox", name="Your answer").fill(text)
    question.page.keyboard.press("Enter")
    return question.get_by_role("status")


def counts(page):
    return page.locator(".lq-summary .lq-meter").all_inner_texts()[:2]


def right_options(chapter):
    """Of each box, by the notebook."""
    text = "\n".join(cell.source for cell in nbformat.read(ROOT / f"{chapter}.ipynb", 4).cells)
    return ["abcdefgh".index(letter) for letter in re.findall(r"\*\*\((\w)\) is right", text)]


def check_it_marks_as_the_bank_does(page, name, how_many=None):
    question = open_question(page, name)
    for variant in for_the_site(QUESTIONS[name])[:how_many]:
        right = [variant.key] if variant.options else [variant.key, *variant.accepted]
        given = [*(wrong for wrong, _ in variant.hints), *right]
        shown = [BeautifulSoup(f"<p>{as_inline_html(x)}", "html.parser").text for x in given]
        found = question.evaluate(ANSWER_ALL, [re.sub(r"\\[()]", "", each) for each in shown])
        assert letters(variant.text) in found["asked"]
        assert letters(variant.solution) in found["solution"]
        verdicts = ["wrong"] * len(variant.hints) + ["right"] * len(right)
        assert [verdict for verdict, _ in found["said"]] == verdicts
        for (_, hint), (_, said) in zip(variant.hints, found["said"], strict=False):
            assert said.endswith(f"wrong{letters(hint)}")
        assert found["faults"] == [], name


def test_a_check_by_keyboard_and_the_progress_that_it_makes(visit, address, serious_findings):
    page = visit(CHAPTER, unfold=False, width=1280)
    box, right = page.locator(".check").first, right_options(CHAPTER)
    wrong, reply = int(right[0] == 0), box.get_by_role("status")
    press(box, "Check")
    expect(reply).to_have_text("Choose an option first.")
    expect(box.locator("summary")).to_be_hidden()
    box.get_by_role("radio").nth(wrong).press("Space")
    page.keyboard.press("Enter")
    expect(reply).to_contain_text(f"({'ab'[wrong]}) is wrong.")
    expect(box.get_by_role("radio", name="wrong")).to_be_focused()
    assert counts(page) == [f"0 of {len(right)}", "0 of 6"]
    assert page.locator(".lq-count").count() == 0
    for _ in range(abs(right[0] - wrong)):
        page.keyboard.press("ArrowDown" if right[0] else "ArrowUp")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(reply).to_contain_text("is right.")
    expect(box.locator(".admonition-title")).to_contain_text("Solved")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert len(re.findall(r"\) is (right|wrong)", box.locator("details").inner_text())) == len(
        box.get_by_role("radio").all()
    )
    assert serious_findings(page, ".check, .lq-summary, .lq-count") == []
    expect(page.locator(".bd-sidenav a.current")).to_contain_text("1 of")

    press(page, "Clear this chapter")
    expect(page.locator(".lq-dialog")).to_contain_text("code that you have written")
    page.keyboard.press("Enter")  # on Cancel, where the focus begins
    expect(page.get_by_role("button", name="Clear this chapter")).to_be_focused()
    assert counts(page)[0] == f"1 of {len(right)}"

    page.get_by_role("link", name="All chapters").press("Enter")
    page.wait_for_url(f"{address}/book/welcome.html#your-progress")
    rows = page.locator(".lq-overview tbody tr")
    expect(rows).to_have_count(len(CHAPTERS))
    row = rows.nth(CHAPTERS.index(CHAPTER))
    expect(row).to_contain_text(f"Two classes and many1 of {len(right)}0 of 6")
    expect(page.locator(".bd-sidenav a:has(.lq-count)")).to_contain_text("Two classes and many")
    assert serious_findings(page, ".lq-overview") == []
    press(page, "Clear all chapters")
    press(page, "Clear")
    expect(row).to_contain_text(f"0 of {len(right)}")
    assert page.locator(".lq-count").count() == 0


def test_practice_on_a_phone_from_a_first_mistake_to_the_last_variant(visit, serious_findings):
    page = visit(CHAPTER, unfold=False, width=390, color_scheme="dark")
    variants, requests = for_the_site(QUESTIONS[NUMBER]), []
    page.on("request", lambda request: requests.append((request.method, request.url)))
    assert page.locator("script[src*='linclass-practice/']").count() == 0
    question = open_question(page, NUMBER)
    assert question.get_by_role("textbox").evaluate("e => e.type + e.inputMode") == "text"
    expect(answer(question, "<b>1</b>")).to_contain_text("“<” cannot be part of a number")
    expect(answer(question, variants[0].hints[0][0])).to_contain_text(variants[0].hints[0][1])
    expect(question.get_by_role("textbox")).to_be_focused()
    press(question, "Solution")
    expect(question).to_contain_text(f"Answer: {variants[0].key}")
    expect(answer(question, variants[0].key)).to_contain_text("You saw its solution first")
    assert counts(page)[1] == "0 of 6"
    check_it_marks_as_the_bank_does(page, CHOICE, how_many=1)
    assert serious_findings(page, ".practice") == []
    own_files = r".*/_static/(linclass-practice/[\w-]+\.js|mathjax/[^?]*)"
    assert [(m, url) for m, url in requests if m != "GET" or not re.fullmatch(own_files, url)] == []

    page.reload()
    question = open_question(page, NUMBER)
    expect(question).to_contain_text("Version 2 of 12.")
    expect(answer(question, variants[1].key.replace(".", ","))).to_contain_text("is right.")
    assert counts(page)[1] == "2 of 6"
    for _ in range(10):
        press(question, "New numbers")
    expect(question.locator(".lq-asked")).to_be_focused()
    expect(question.locator(".lq-asked .lq-note")).to_have_text("Version 12 of 12.")
    press(question, "New numbers")
    expect(question).to_contain_text("Version 1 of 12. There are no new ones left")

    for damage in ["{", "null", '{"done": 3, "shown": {}}']:
        page.evaluate(DAMAGE_EVERY_VALUE, damage)
        press(question, "New numbers")
        expect(question.locator(".lq-asked .lq-note")).to_have_text(re.compile(r"^Version [12] of"))
    assert counts(page)[1] == "0 of 6"
    answer(question, variants[1].key)
    assert counts(page)[1] == "1 of 6"
    press(page, "Clear this chapter")
    press(page, "Clear")
    assert counts(page)[1] == "0 of 6"
    expect(question.locator(".lq-asked .lq-note")).to_have_text("Version 1 of 12.")


def test_a_chapter_from_a_file_without_storage_and_then_on_paper(new_page, address):
    page = new_page()
    page.add_init_script(FULL_STORAGE)
    page.goto((SITE / f"{CHAPTER}.html").as_uri())
    question = open_question(page, NUMBER)
    answer(question, for_the_site(QUESTIONS[NUMBER])[0].key)
    expect(question).to_contain_text("Solved (not saved)")
    expect(page.locator(".lq-summary")).to_contain_text("will be lost when you leave")
    expect(question.locator("mjx-container").first).to_be_visible()

    page.locator(".check").first.get_by_role("radio").first.press("Space")
    page.keyboard.press("Enter")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for box in page.locator(".check").all():
        text = box.inner_text()
        options = [each.inner_text()[:3] for each in box.locator(".lq-option").all()]
        assert re.findall(r"(\(\w\)) is (?:right|wrong)\.", text) == options != []
        assert "Answer" in text
    assert page.locator(".check :is(input, button):visible, .lq-card:visible").count() == 0
    expect(page.locator(".practice")).to_be_hidden()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_as_built_has_its_reasons_and_ends_with_its_practice(address, chapter):
    html = (SITE / f"{chapter}.html").read_text("utf-8")
    assert len(re.findall(r'class="lq-reason-\w lq-is-right', html)) == len(right_options(chapter))
    assert html.count('class="hint check answerable') == html.count(">Check yourself<") >= 3
    module = f"chapter{chapter[5:7]}"
    own = [name for name, each in QUESTIONS.items() if each.generate.__module__.endswith(module)]
    last_section = html[html.rindex("<section") :]
    assert sorted(re.findall(r'id="practice-([\w-]+)"', last_section)) == sorted(own)
    assert 'href="#practice"' in last_section.partition("</article>")[2]  # in the Contents


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_option_key_and_mistake_on_a_phone(visit, chapter):
    page = visit(chapter, unfold=False, width=390)
    for box, right in zip(page.locator(".check").all(), right_options(chapter), strict=True):
        for n, radio in enumerate(box.get_by_role("radio").all()):
            radio.press("Space")
            radio.press("Enter")
            opening = f"({'abcdefgh'[n]}) is {'right' if n == right else 'wrong'}."
            expect(box.get_by_role("status")).to_contain_text(opening)
    # Or the whole chapter would be laid out again after each of some 400 answers.
    page.evaluate("""() => {
      MathJax.typesetClear();
      for (const each of document.querySelectorAll("section section:not(.practice)")) each.remove();
    }""")
    for name in page.locator(".lq-question").evaluate_all("all => all.map((each) => each.id)"):
        check_it_marks_as_the_bank_does(page, name.removeprefix("practice-"))
    assert counts(page) == ["{0} of {0}".format(len(right_options(chapter))), "6 of 6"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
