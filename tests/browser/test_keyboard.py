"""The site for a reader who has a keyboard and no pointer."""

from playwright.sync_api import expect

# What the focus is on, and whether there is anything to do there.
STOP = """() => {
  const stop = document.activeElement;
  const control = stop.matches("a:not(:has(img)), button, summary, input, textarea, select");
  return {
    html: stop.outerHTML.slice(0, 100),
    figure: Boolean(stop.closest(".linclass-figure")),
    useful: control || stop.scrollWidth > stop.clientWidth,
    shown: getComputedStyle(stop).outlineStyle !== "none",
  };
}"""


def test_each_tab_on_the_way_to_a_figure_is_of_use_and_the_maths_is_still_read_out(visit):
    page = visit("book/04_perceptron", unfold=False, width=1280, reduced_motion="reduce")
    page.locator("article a:visible").first.focus()
    stops = []
    while not (stops and stops[-1]["figure"]):
        assert len(stops) < 40
        page.keyboard.press("Tab")
        stops.append(page.evaluate(STOP))
    assert [stop["html"] for stop in stops[:-1] if not (stop["useful"] and stop["shown"])] == []

    prose = page.locator("article section > p:visible")
    assert prose.get_by_role("math").count() == prose.locator(".math").count() > 50


def test_the_headers_buttons_show_the_focus_and_get_it_back(visit, firefox):
    page = visit("book/setup", width=390)
    buttons = page.locator(".bd-header-article button:visible").all()
    assert len(buttons) >= 6
    buttons[0].focus()
    page.keyboard.press("Shift+Tab")
    for button in buttons:
        page.keyboard.press("Tab")
        expect(button).to_be_focused()
        assert page.evaluate(STOP)["shown"], button

    opened = page.locator("dialog[open], .dropdown-menu.show")
    for name in [
        "primary-toggle",
        "dropdown-download-buttons > *",
        "search-button",
        "secondary-toggle",
    ]:
        button = page.locator(f".bd-header-article .{name}").first
        leaves_the_page = firefox and name == "search-button"  # as that dialog has one control
        for keys in [["Escape"]] if leaves_the_page else [["Escape"], ["Tab", "Escape"]]:
            button.press("Enter")
            expect(opened).to_have_count(1)
            for key in keys:
                page.keyboard.press(key)
            expect(opened).to_have_count(0)
            expect(button).to_be_focused()

    theme = page.locator(".bd-header-article .theme-switch-button")
    theme.press("Enter")
    expect(theme).to_be_focused()

    page.evaluate("window.print = () => {}")
    download = page.get_by_role("button", name="Download this page")
    download.press("Enter")
    page.locator(".btn-download-pdf-button").press("Enter")
    expect(download).to_be_focused()
