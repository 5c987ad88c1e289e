"""On a phone, a chapter's formulas are whole and about full size: a cut one can look complete."""

from pathlib import Path

import pytest

CHAPTERS = sorted(path.stem for path in (Path(__file__).parents[2] / "book").glob("[0-9]*.ipynb"))
SAMPLE = "06_logistic_regression"  # which has the widest derivation
PHONE = 390
SMALLEST = 0.9  # of its natural size
# The page shrinks a wide equation with `zoom`, so we measure it with that, and then without.
MEASURE = """() => [...MathJax.startup.document.math]
  .filter((item) => item.typesetRoot.closest("article"))
  .map(({ math: tex, display, typesetRoot: root }) => {
    const math = root.querySelector("mjx-math");
    const block = root.closest(display ? "div.math" : "p, li, div");
    const shown = math.getBoundingClientRect();
    const edge = block.getBoundingClientRect().right;
    const cut = shown.right > edge + 1 || (display && root.scrollWidth > root.clientWidth + 1);
    math.style.setProperty("zoom", "1", "important");
    const scale = shown.width / math.getBoundingClientRect().width;
    const broken = root.querySelector("mjx-merror") !== null;
    return { tex, display, cut, scale, broken, width: shown.width };
  })"""
# The reasons of a "Check yourself" box are hidden until the reader has answered.
SHOW_REASONS = ".check details.sd-dropdown.sd-card { display: block !important; }"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n == SAMPLE else pytest.mark.slow) for n in CHAPTERS]
)
def test_no_formula_is_cut_or_much_shrunk_on_a_phone(visit, name):
    page = visit(f"book/{name}", width=PHONE)
    page.add_style_tag(content=SHOW_REASONS)
    page.evaluate(TWO_FRAMES)  # for the equations of the folds that have just opened
    formulas = page.evaluate(MEASURE)
    assert sum(formula["display"] for formula in formulas) == page.locator("div.math").count() >= 3
    assert [f["tex"] for f in formulas if f["broken"] or not f["width"]] == []
    assert [f["tex"] for f in formulas if f["cut"]] == []
    assert [(f["tex"], f["scale"]) for f in formulas if f["scale"] < SMALLEST] == []
