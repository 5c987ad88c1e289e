"""The figures' layout for projection, with the chapters' own data, and the button that shows it."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass import widgets
from linclass.widgets import _bundle

SITE = Path(__file__).parents[2] / "_build" / "html"
SCRIPTS = sorted(path.stem for path in Path(_bundle.__file__).parent.glob("js/figures/*.js"))
WALK = Path(__file__).with_name("projection.js").read_text("utf-8")
LONG_TEXTS = [
    " ".join(f"good{i % 20} dull ," for i in range(150)),
    "w" * 300,
    "x " * 50_001,  # too long to read
    "",
]
POINTS, LABELS = [[0, 0], [6, 1], [1, 5], [6, 6]], ["no", "no", "yes", "yes"]


@pytest.fixture(scope="module")
def in_chapters(address):
    """The name and the state of each figure on the site."""
    pages = [path.read_text("utf-8") for path in sorted(SITE.glob("book/*.html"))]
    return [json.loads(found) for page in pages for found in _bundle.CONTENT.findall(page)]


def on_slide(page, html, style=""):
    page.set_content(f'<!doctype html><div class="linclass-projected" style="{style}">{html}</div>')
    return page.locator(".linclass-figure")


def html_of(figure):
    return figure._repr_mimebundle_()[0]["text/html"]


def walk(root, steps=0, may_scroll=".lc-tokens"):
    return root.evaluate(WALK, {"steps": steps, "mayScroll": may_scroll})


@pytest.mark.parametrize("steps", [25, pytest.param(600, marks=pytest.mark.slow)])
def test_every_figure_fits_and_is_legible_as_its_controls_move(new_page, in_chapters, steps):
    assert sorted({name for name, _ in in_chapters}) == SCRIPTS
    page, faults = new_page(width=1280), []
    for name, state in in_chapters:
        root = on_slide(page, _bundle.standalone(name, state))
        found = walk(root, steps)
        assert found["states"] > 2, name
        faults += [f"{name}: {fault}" for fault in found["faults"]]
        for text in LONG_TEXTS if "text" in state else []:
            root.get_by_role("textbox").fill(text)
            found = walk(root, steps // 25, may_scroll=".lc-scrolls, .lc-table")
            faults += [f"{name}, after “{text[:10]}”: {fault}" for fault in found["faults"]]
    assert not faults, "\n".join(faults)


def test_the_check_notices_each_kind_of_fault(new_page):
    page = new_page(width=1280)
    root = on_slide(page, html_of(widgets.Sigmoid()))
    assert walk(root)["faults"] == []
    for selector, style, fault in [
        (".linclass-figure", "height: 601px", "size"),
        (".lc-working", "height: 600px", "sticks out"),
        (".lc-working", "height: 20px", "overflows"),
        (".lc-live", "font-size: 17px", "small text"),
        ("svg[role=group]", "width: 400px", "small text"),
    ]:
        sheet = page.add_style_tag(content=f"{selector} {{ {style} !important }}")
        assert {each.partition(":")[0] for each in walk(root)["faults"]} == {fault}
        sheet.evaluate("sheet => sheet.remove()")


def test_the_check_notices_a_row_of_tokens_that_is_cut(new_page, in_chapters):
    page = new_page(width=1280)
    browser = next(each for each in in_chapters if each[0] == "confusion_browser")
    root = on_slide(page, _bundle.standalone(*browser))
    page.add_style_tag(content=".lc-tokens { max-height: 70px !important }")
    assert {each.partition(":")[0] for each in walk(root)["faults"]} == {"cut"}


@pytest.mark.parametrize("scale", [0.5, 1.4])
def test_a_point_follows_the_pointer_on_a_scaled_slide(new_page, scale):
    page = new_page(width=1800)
    style = f"transform: translate(30px, 20px) scale({scale}); transform-origin: 0 0"
    root = on_slide(page, html_of(widgets.PerceptronSteps(POINTS, LABELS)), style)
    assert root.bounding_box()["width"] == pytest.approx(1200 * scale)
    points = root.get_by_role("application")
    boxes = [points.nth(i).bounding_box() for i in (0, 3)]
    start, end = (np.array([b["x"] + b["width"] / 2, b["y"] + b["height"] / 2]) for b in boxes)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(start + 2 * end) / 3)
    page.mouse.up()
    assert "at (4, 4)" in points.first.get_attribute("aria-label")


def test_only_a_presenters_keys_reach_the_slide(new_page):
    page = new_page(width=1280)
    root = on_slide(page, html_of(widgets.WordVectors(["a b", "c d", "e f"])))
    # As reveal.js does, this ignores a key while a text box or a slider has the focus.
    page.evaluate("""() => {
      window.heard = [];
      window.obeyed = [];
      for (const kind of ["keydown", "keypress"]) document.addEventListener(kind, ({ key }) => {
        heard.push(key);
        if (!document.activeElement.matches("input, textarea")) obeyed.push(key);
      });
    }""")
    slider, presenters = root.get_by_role("slider"), ["PageDown", "PageUp", "Escape"]
    for control in [root.get_by_role("textbox"), root.get_by_role("checkbox").first, slider]:
        for key in ["ArrowRight", "Space", "f", *presenters]:
            control.press(key)
    assert page.evaluate("heard") == page.evaluate("obeyed") == presenters * 3
    assert slider.input_value() == "2"
    assert " f" in root.get_by_role("textbox").input_value()


def test_a_figure_changes_its_layout_when_its_surroundings_do(show):
    reader = show(widgets.Sigmoid())
    before = reader.root.inner_text()
    toggle = "document.body.classList.toggle('linclass-projected')"
    reader.page.evaluate(toggle)
    expect(reader.root.locator(".lc-main")).to_be_visible()
    reader.page.evaluate(toggle)
    expect(reader.root.locator(".lc-head")).to_be_visible()
    assert reader.root.inner_text() == before


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_button_projects_a_figure_of_the_site(visit, serious_findings, theme):
    page = visit("book/welcome", unfold=False, color_scheme=theme)
    root, dialog = page.locator(".linclass-figure"), page.locator(".lc-projector")
    button, text = root.get_by_role("button", name="Project"), root.get_by_role("textbox")
    text.fill("typed on the page")
    button.focus()
    place = root.bounding_box()
    button.press("Enter")
    assert text.input_value() == "typed on the page"
    expect(dialog.get_by_role("button", name="Close")).to_be_focused()
    assert dialog.evaluate("dialog => dialog.matches(':modal')")
    paper = dialog.evaluate("dialog => getComputedStyle(dialog).backgroundColor")
    assert (paper == "rgb(255, 255, 255)") == (theme == "light")
    assert serious_findings(page, ".lc-projector") == []
    text.fill("typed when projected")
    text.press("Escape")
    expect(button).to_be_focused()
    assert dialog.count() == 0
    assert text.input_value() == "typed when projected"
    assert root.bounding_box() == pytest.approx(place, abs=1)


def test_the_projection_fills_any_window(show):
    reader = show(widgets.Sigmoid())
    page, slide = reader.page, reader.page.locator(".linclass-projected")
    reader.press("Project")
    for width, height, box in [(1920, 1200, [0, 60, 1920, 1080]), (900, 360, [130, 0, 640, 360])]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert list(slide.bounding_box().values()) == pytest.approx(box, abs=1)
    page.get_by_role("button", name="Close").click()
    expect(reader.control("button", "Project")).to_be_focused()


def test_the_projection_is_never_printed(show):
    reader = show(widgets.Sigmoid())
    page, slide = reader.page, reader.page.locator(".linclass-projected")
    reader.press("Project")
    page.pdf()
    assert slide.count() == 0
    page.emulate_media(media="print")
    assert reader.root.locator("button:visible").count() == 0
