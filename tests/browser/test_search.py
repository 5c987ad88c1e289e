"""A search leads to the section that teaches a thing, and its box is always at hand."""

import json
import re
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from linclass._site.edition.contents import listed_pages
from linclass._site.search.index import entries

ROOT = Path(__file__).parents[2]
RESULTS = "#search-results li"
# Nothing, such as the sticky header, covers it.
IS_SEEN = """(element) => {
  const { x, y, width, height } = element.getClientRects()[0];
  const at = (share) => document.elementFromPoint(x + width / 2, y + height * share);
  return [0.2, 0.8].every((share) => element.contains(at(share)));
}"""
LAID_OUT = """async () => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
}"""
FIRST_RESULTS = {
    "smoothing": "03_naive_bayes#zero-counts-and-smoothing",
    "Laplace smoothing": "03_naive_bayes#zero-counts-and-smoothing",
    "smoo": "03_naive_bayes#zero-counts-and-smoothing",
    "3.4": "03_naive_bayes#zero-counts-and-smoothing",
    "naïve": "03_naive_bayes#naive-bayes-is-a-linear-classifier",
    "alpha": "03_naive_bayes#choosing",
    "tokenisation": "01_bag_of_words#tokens-and-types",
    "ngrams": "01_bag_of_words#from-tokens-to-a-vector",
    "tfidf": "01_bag_of_words#term-weighting-tf-idf-and-normalization",
    "validation set": "01_bag_of_words#training-development-and-test-data",
    "biases": "02_features_and_scores#the-feature-function",
    "decision boundary": "02_features_and_scores#score-differences-and-the-decision-boundary",
    "perceptrons": "04_perceptron#the-perceptron-s-update-rule",
    "averaged perceptron": "04_perceptron#the-averaged-perceptron",
    "What is a margin?": "05_loss_functions#learning-as-minimizing",
    "SVM": "05_loss_functions#the-hinge-loss-and-the-svm",
    "L1": "07_regularization#the-l1-penalty-and-exact-zeros",
    "lasso": "07_regularization#the-l1-penalty-and-exact-zeros",
    "regularisation": "07_regularization#priors-and-map-estimation",
    "regularization": "07_regularization#priors-and-map-estimation",
    "mini batch": "08_optimization#batch-minibatch-and-stochastic-descent",
    "AdaGrad": "08_optimization#adagrad-a-rate-for-each-word",
    "F1": "10_choosing_a_classifier#precision-recall-and-other-measures",
    "BagOfWords": "reference#linclass.BagOfWords",
    "datasets.load": "reference#linclass.datasets.load",
    "class_weight": "reference#linclass.",
    "homework 3": "homework/hw3#",
    "install": "setup#installing",
}


def search(page, query):
    page.locator("input[name=q]:visible").fill(query)
    expect(page.locator(".search-summary")).to_contain_text(f"“{query}”", timeout=30_000)
    return page.locator(RESULTS)


def follow(page, link):
    with page.expect_navigation(timeout=120_000):
        link.click()
    page.evaluate(LAID_OUT)


def test_what_a_student_types_finds_its_section_first(visit):
    page, first = visit("search"), {}
    for query, expected in FIRST_RESULTS.items():
        link = search(page, query).locator("a").first.get_attribute("href")
        first[query] = re.sub(r".*book/|\.html\?[^#]*", "", link)[: len(expected)]
    assert first == FIRST_RESULTS

    for query in ["zebra", "the", "<img src=x onerror=alert(1)>", r"\(zebra\)", "__proto__", "(["]:
        assert search(page, query).count() == 0
        assert page.locator(".search-summary").inner_text().startswith("Nothing found")
        assert page.locator(".search-summary *").count() == 0
    page.locator("input[name=q]:visible").fill("loss " * 5000)
    expect(page.locator(".search-summary")).to_contain_text("too long")


def test_from_the_search_page_to_the_word_and_back(new_page, address, serious_findings):
    page = new_page(width=390, color_scheme="dark")
    page.goto(f"{address}/search.html?q=smoothing")
    page.locator(f"{RESULTS} mjx-container").first.wait_for()
    page.get_by_role("button", name="Show more").click()
    assert page.locator(RESULTS).count() == 20
    expect(page.locator(".search-formula:not(:has(mjx-container))")).to_have_count(0)
    assert not re.search(r"[\\$\ue000\ue001]", page.locator("#search-results").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_findings(page, "#search-results") == []

    # This word is screens below its heading.
    follow(page, search(page, "Laplace").locator("a").first)
    assert page.url == f"{address}/book/03_naive_bayes.html#zero-counts-and-smoothing"
    word = page.locator("span.highlighted").first
    assert word.inner_text() == "Laplace"
    assert word.evaluate(IS_SEEN)
    page.go_back()
    expect(page.locator(".search-summary")).to_contain_text("“Laplace”")


def test_from_the_dialog_by_keyboard(visit):
    page = visit("book/homework", width=1280)  # which has no maths of its own
    page.keyboard.press("Control+k")
    assert search(page, "smoothing").count() == 10
    page.locator(f"{RESULTS} mjx-container").first.wait_for()
    page.keyboard.press("ArrowDown")
    with page.expect_navigation(timeout=120_000):
        page.keyboard.press("Enter")
    page.evaluate(LAID_OUT)
    word = page.locator("#zero-counts-and-smoothing > h2 .highlighted")
    assert word.inner_text() == "smoothing"
    assert word.evaluate(IS_SEEN)
    assert page.locator(":is(.cell_output, .math, details) .highlighted").count() == 0
    assert page.locator(".bd-article .math:not(:has(mjx-container))").count() == 0
    page.keyboard.press("Escape")
    assert page.locator(".highlighted").count() == 0


def test_only_the_prose_that_a_reader_sees_is_indexed(tmp_path):
    (tmp_path / "page.html").write_text(
        r"""<article class="bd-article"><section id="a"><h1>A<a class="headerlink">#</a></h1>
        <p>Add <span class="math">\(\alpha\)</span> so that</p><div class="math">\[x\]</div>
        <pre>visible = 1</pre><div class="cell_output"><p>output</p><script>data</script></div>
        <details><p>answer</p><pre>folded</pre></details><div class="solution"><p>it</p></div>
        <div class="practice"><p>question</p></div><p hidden>hint</p>
        <section id="b"><h2>B</h2><table><tr><td><p>one</p></td><td>two</td></tr></table></section>
        </section></article>"""
    )
    found = [
        (e["address"], e["title"], e["passages"], e["code"]) for e in entries(tmp_path, ["page"])
    ]
    assert found == [
        ("page.html#a", "A", ["Add \ue000\\alpha\ue001 so that …"], "1 visible"),
        ("page.html#b", "B", ["one · two"], ""),
    ]


def test_no_answer_or_solution_of_the_book_is_indexed(address):
    with urlopen(f"{address}/_static/search-index.js") as response:
        index = json.loads(response.read().decode().partition("=")[2].rstrip(";\n"))
    indexed = " ".join(passage for entry in index for passage in entry["passages"])
    folded, shown = [], []
    for path in ROOT.glob("book/[0-9]*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        parts = re.split(r"(?ms)^(`{3,})\{(?:solution|dropdown)\}(.*?)^\1$", text)
        folded += parts[2::3]
        shown += parts[::3]
    visible = " ".join(shown)
    runs = re.findall(r"(?:[a-z]+ ){10}", " ".join(folded))
    assert len(runs) > 100
    assert [run for run in runs if run in indexed and run not in visible] == []
    runs = re.findall(r"(?:[a-z]+ ){10}", visible)  # the same check does find the rest
    assert sum(run in indexed for run in runs) > 0.8 * len(runs)


@pytest.mark.slow
def test_every_term_of_the_glossary_is_found_where_the_glossary_says(visit, address):
    taught = (
        visit("book/glossary")
        .locator(".glossary > dt")
        .evaluate_all(
            """(all) => all.map((dt) =>
              [dt.firstChild.data, dt.nextElementSibling.querySelector("a").href])"""
        )
    )
    page, wrong = visit("search"), []
    for term, section in taught:
        link = search(page, term).locator("a").first.evaluate("(a) => a.href")
        wrong += [] if re.sub(r"\?[^#]*", "", link) == section else [(term, link)]
    assert wrong == []


@pytest.mark.slow
@pytest.mark.parametrize("width", [390, 1280])
def test_each_first_result_opens_on_its_word(new_page, address, width):
    page, unseen = new_page(width=width), []
    for query in FIRST_RESULTS.keys() - {"3.4"}:
        page.goto(f"{address}/search.html?q={quote(query)}")
        follow(page, page.locator(f"{RESULTS} a").first)
        if not any(word.evaluate(IS_SEEN) for word in page.locator(".highlighted").all()):
            unseen.append(query)
    assert unseen == []


@pytest.mark.slow
@pytest.mark.parametrize("width", [390, 1280])
def test_a_link_from_the_glossary_opens_on_its_heading(visit, width):
    page = visit("book/glossary", width=width)
    follow(page, page.get_by_role("link", name="Methods that use the curvature"))
    heading = page.locator("#methods-that-use-the-curvature > h2 > .section-number")
    page.wait_for_function(IS_SEEN, arg=heading.element_handle())


def check_the_sidebar(page, address, name):
    def both_are_seen():
        page.evaluate(LAID_OUT)
        for part in [".search-button-field", 'li.current > a[href="#"]']:
            element = page.locator(f".bd-sidebar-primary {part}").element_handle()
            page.wait_for_function(IS_SEEN, arg=element, timeout=5000)  # the drawer slides in

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{address}/{name}.html", timeout=120_000)
    both_are_seen()
    page.set_viewport_size({"width": 390, "height": 720})
    page.locator(".primary-toggle:visible").click()
    both_are_seen()


def test_the_sidebar_shows_the_search_box_and_the_current_page(new_page, address):
    page = new_page()
    for name in ["book/corpora", "book/homework"]:  # the theme carries the scrolling over
        check_the_sidebar(page, address, name)
    page.locator(".bd-sidebar-primary .search-button-field").click()
    assert search(page, "softmax").first.locator("a").evaluate(IS_SEEN)


@pytest.mark.slow
def test_the_sidebar_of_every_page(new_page, address):
    page = new_page()
    for name, _, _ in listed_pages(ROOT):
        check_the_sidebar(page, address, name)


def test_the_notation_can_be_read_on_a_phone(visit):
    cells = (
        visit("book/notation", width=390)
        .locator("#notation td:not(:empty)")
        .evaluate_all(
            """(all) => all.map((td) => ({
          column: td.cellIndex,
          size: parseFloat(getComputedStyle(td).fontSize),
          ...td.getBoundingClientRect().toJSON(),
          isCut: td.scrollWidth > td.clientWidth + 1,
        }))"""
        )
    )
    assert len(cells) > 150
    assert [cell for cell in cells if cell["right"] > 390 or cell["isCut"]] == []
    explanations = [cell for cell in cells if cell["column"] == 2]
    assert min(cell["size"] for cell in explanations) >= 15
    assert min(cell["width"] for cell in explanations) > 300
