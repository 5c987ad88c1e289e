import pytest
from playwright.sync_api import expect

TICK_LABEL = 9.5 * 96 / 72  # in CSS pixels, when a picture is shown at half its size in dots
PICTURES = """all => Promise.all(all.map(async (image) => {
  await image.decode();
  const padding = 2 * parseFloat(getComputedStyle(image).paddingLeft);
  const [width, height] = [image.clientWidth - padding, image.clientHeight - padding];
  const file = new Image();
  file.src = image.currentSrc;
  await file.decode();
  const frame = image.closest(".cell_output > *");
  return {
    original: image.currentSrc === image.src,
    across: (2 * width) / file.naturalWidth,
    down: (2 * height) / file.naturalHeight,
    width,
    note: getComputedStyle(frame, frame.matches(".more-right") ? "::before" : "::after").content,
    alt: image.alt,
  };
}))"""
OTHER_CHAPTERS = ["01_bag_of_words", "02_features_and_scores", "03_naive_bayes", "04_perceptron"]
OTHER_CHAPTERS += ["05_loss_functions", "06_logistic_regression", "08_optimization", "project"]
OTHER_CHAPTERS += ["09_two_classes_and_many", "10_choosing_a_classifier"]


def pictures(page):
    found = page.locator(".cell_output img").evaluate_all(PICTURES)
    assert found
    return found


def check_on_a_phone(page):
    for picture in pictures(page):
        assert TICK_LABEL * picture["across"] >= 9, picture["alt"]
        assert picture["down"] == pytest.approx(picture["across"], rel=0.01)
        assert picture["width"] < 390
        if "on the left" in picture["alt"].lower() and "on the right" in picture["alt"].lower():
            assert "left panel is at the top" in picture["note"]


def test_a_phone_gets_readable_pictures_and_a_desktop_or_printer_the_originals(visit, firefox):
    page = visit("book/07_regularization", width=1280)
    assert all(p["original"] and p["note"] == "none" for p in pictures(page))
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert len({name for name in fetched if "/_images/" in name}) == len(pictures(page))

    page.set_viewport_size({"width": 390, "height": 900})
    all_are = "original => [...document.querySelectorAll('.cell_output img')].every("
    all_are += "(image) => image.complete && (image.currentSrc === image.src) === original)"
    page.wait_for_function(all_are, arg=False)
    check_on_a_phone(page)

    if firefox:  # whose driver cannot emulate a printer
        return
    page.emulate_media(media="print")
    page.wait_for_function(all_are, arg=True)
    assert all(p["note"] == "none" for p in pictures(page))


def test_a_stored_picture_scrolls_on_a_phone_and_says_so(visit):
    page = visit("book/11_last_layer", width=390)
    frame = page.locator(".linclass-picture-wide").first
    expect(frame).to_have_attribute("tabindex", "0")
    for picture in pictures(page):
        assert TICK_LABEL * picture["across"] >= 9
        assert "sideways" in picture["note"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    frame.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")

    page.set_viewport_size({"width": 1280, "height": 900})
    expect(frame).to_have_attribute("tabindex", "-1")
    assert all(p["note"] == "none" for p in pictures(page))


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHER_CHAPTERS)
def test_every_picture_that_the_build_draws_is_readable_on_a_phone(visit, name):
    check_on_a_phone(visit(f"book/{name}", width=390, color_scheme="dark"))
