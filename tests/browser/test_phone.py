"""The site on a narrow screen. test_site.py checks on every page that nothing is cut unseen."""

from playwright.sync_api import expect

CUE = "(box) => getComputedStyle(box, '::before').content"
FITS = "(box) => box.scrollWidth <= box.clientWidth + 1"
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
ADD_FOLD = """async (html) => {
  const fold = document.createElement("details");
  fold.innerHTML = `<summary>Added</summary>${html}`;
  document.querySelector("article section").append(fold);
  await MathJax.typesetPromise([fold]);
}"""


def sum_of(terms):
    return " + ".join(["x"] * terms)


def test_the_contents_close_on_the_chosen_heading(visit):
    page = visit("book/setup", width=390)
    page.locator(".secondary-toggle").click()
    page.locator("dialog[open]").get_by_role("link", name="Extras").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    heading = page.locator("#extras > h2")
    expect(heading).to_be_focused()
    expect(heading).to_be_in_viewport(ratio=1)
    assert page.url.endswith("#extras")

    commands = page.locator(".install-command pre").all()
    assert any(command.inner_text().startswith("%pip") for command in commands)
    assert all(command.evaluate(FITS) for command in commands)


def test_what_is_too_wide_is_broken_or_shrunk_or_says_that_it_scrolls(visit):
    page = visit("book/speed", width=1280, reduced_motion="reduce")
    row = "<tr>" + "<td>column</td>" * 9 + "</tr>"
    page.evaluate(
        ADD_FOLD,
        rf"""<div class="admonition">
        <div class="math" id="shrunk">\[{sum_of(10)}\]</div>
        <div class="math" id="equation">\[{sum_of(17)}\]</div>
        <p><span class="math" id="broken">\({sum_of(14)}\)</span></p>
        <p><span class="math" id="formula">\(\left({sum_of(14)}\right)\)</span></p>
        <table><td><span class="math" id="overhang">\(x\rlap{{y}}\)</span></td></table>
        <pre id="code">{sum_of(18)}</pre>
        <div class="pst-scrollable-table-container" id="table"><table class="table">{row}</table>
        </div></div>""",
    )
    names = ["#equation > mjx-container", "#formula", "#code", "#table"]
    scrollers = [page.locator(name) for name in names]
    page.set_viewport_size({"width": 390, "height": 900})
    page.get_by_text("Added", exact=True).click()

    for box in scrollers:
        expect(box).to_have_attribute("tabindex", "0")
        assert "Scroll sideways" in box.evaluate(CUE)
        box.press("ArrowRight")
        page.wait_for_function("(box) => box.scrollLeft > 0", arg=box.element_handle())
    assert page.locator("#overhang").get_attribute("tabindex") is None
    assert page.locator("#shrunk > mjx-container").evaluate(FITS)
    terms = page.locator("#broken mjx-mi").evaluate_all(BOXES)  # at once, as the page may scroll
    assert max(term["x"] + term["width"] for term in terms) < 390
    assert terms[-1]["y"] > terms[0]["y"] + terms[0]["height"]

    page.set_viewport_size({"width": 1280, "height": 900})
    for box in scrollers:
        expect(box).to_have_attribute("tabindex", "-1")
        assert box.evaluate(FITS)
        assert box.evaluate(CUE) == ('""' if box.get_attribute("id") == "code" else "none")
