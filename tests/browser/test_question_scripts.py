"""How a typed answer is read and how progress is stored, on pages that hold only that script."""

import shutil
import threading
from pathlib import Path

import pytest

from linclass._site import questions, serving

SCRIPTS = Path(questions.__file__).with_name("static")
THREE_PLACES = {"key": 0.375, "tolerance": 0.0015, "decimals": 3, "hints": [[0.625, "Other."]]}
TWO_PLACES = {"key": -0.5, "tolerance": 0.015, "decimals": 2, "hints": []}
WHOLE = {"key": 4416, "tolerance": 0, "decimals": 0, "hints": []}
PERCENT = WHOLE | {"key": 80, "inPercent": True}
RIGHT = [
    (THREE_PLACES, "3/8|0.375|0,375|.375|,375|37.5%|37,5 %|375e-3|3.75E−1| 3 / 8 |+0.375|1.5/4"),
    (THREE_PLACES, "０．３７５|0.374|0.376|0.3765|0.3735|-3/-8"),
    (THREE_PLACES | {"key": 1.905}, "1,905|40/21"),
    (THREE_PLACES | {"key": 0.001}, "1e-3"),
    (TWO_PLACES, "−0.5|-1/2|1/-2|- 0,5|–.5|-50%"),
    (WHOLE, "4416|4 416|4\u202f416|4416.0|4416.|8832/2"),
    (PERCENT, "80|80%|80 %"),
]
WRONG = [
    (THREE_PLACES, "0.624|5/8", "Other."),
    (THREE_PLACES, "0.3766|0.373|0.38", "close"),
    (THREE_PLACES, "-3/8", "sign"),
    (THREE_PLACES, "375|37.5|0|1", "not one of the usual"),
    (WHOLE, "4416.4|4.416", "whole number"),
    (WHOLE, "4417", "not one of the usual"),
    (PERCENT, "0.8", "percentage"),
]
UNREAD = [
    (THREE_PLACES, "| ", "Type a number first"),
    (THREE_PLACES, "1,000", "could mean 1000 or 1"),
    (WHOLE, "4,416", "could mean 4416 or 4.416"),
    (TWO_PLACES, "1,250|1,250/2", "could mean 1250 or 1.25"),
    (THREE_PLACES, "1,234.5|0.3.7|1,000,000", "more than one point or comma"),
    (THREE_PLACES, "1 1/2|0. 375|1, 2|0 375", "space between two digits"),
    (THREE_PLACES, "3/0", "divides by zero"),
    (THREE_PLACES, "3/|/8", "each side"),
    (THREE_PLACES, "3/4/2", "more than one slash"),
    (THREE_PLACES, "0x10|x = 3", "“x”"),
    (THREE_PLACES, "2²", "“²”"),
    (THREE_PLACES, "Infinity|NaN|<b>1</b>|3*8|1½|5%%", "cannot be part of a number"),
    (THREE_PLACES, "1+2|--1|.|-|1e|e|%", "not one number"),
    (THREE_PLACES, "1e999|1/1e-320", "too large"),
    (THREE_PLACES, "1" * 100_000, "longer than 60"),
    (WHOLE, "50%", "not a percentage"),
]
REFUSALS = {
    "all": "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })",
    "writing": "Storage.prototype.setItem = () => { throw new Error('full') }",
}
STATE = "[linclassProgress.isSolved(q), linclassProgress.kept(q) ?? null]"
WORK = "linclassProgress.solve(q); linclassProgress.keep(q, 'x = \"<é>\"')"
DONE, FRESH = [True, 'x = "<é>"'], [False, None]


def test_typed_answers(new_page):
    page = new_page()
    page.add_script_tag(path=SCRIPTS / "linclass-marking.js")
    for verdict, cases in {"right": RIGHT, "wrong": WRONG, "unread": UNREAD}.items():
        for variant, texts, *words in cases:
            for text in texts.split("|"):
                result = page.evaluate(
                    "(given) => linclassMarking.markTyped(...given)", [text, variant]
                )
                assert result["verdict"] == verdict, (text, result)
                assert "".join(words) in result.get("hint", result.get("advice", "")), text


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """One host with two courses, and one course's folder is inside the other's."""
    root = tmp_path_factory.mktemp("host")
    for course in [root, root / "next year"]:
        shutil.copytree(SCRIPTS, course / "_static")
        for name in ["one", "one more"]:
            (course / f"{name}.html").write_text(
                f'<!doctype html><meta charset="utf-8"><p id="q">'
                f'<script src="_static/linclass-progress.js" data-page="{name}"></script>'
                '<script>document.addEventListener("linclass-cleared", () => q.append("gone"))'
                "</script>"
            )
    with serving.listen(root, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_pages_and_courses_are_kept_apart_and_cleared_apart(new_page, host):
    page, names = new_page(), ["one", "one more", "next year/one"]

    def on(name, script):
        page.goto(f"{host}/{name}.html")
        return page.evaluate(script)

    for name in names:
        assert on(name, STATE) == FRESH
        page.evaluate(WORK)
    on("one", "localStorage.theme = 'dark'; linclassProgress.clearPage()")
    assert page.locator("#q").inner_text() == "gone"
    assert [on(name, STATE) for name in names] == [FRESH, DONE, DONE]
    on("one", "linclassProgress.clearAll()")
    assert [on(name, STATE) for name in names] == [FRESH, FRESH, DONE]
    assert page.evaluate("localStorage.theme") == "dark"


def test_two_tabs_add_to_each_others_work_and_hear_of_a_clearing(new_page, host):
    first = new_page()
    first.goto(f"{host}/one.html")
    with first.context.expect_page() as opened:
        first.evaluate("void window.open(location.href)")
    second = opened.value
    second.wait_for_function("window.linclassProgress")
    first.evaluate(WORK)
    second.evaluate("linclassProgress.solve({ id: 'other' })")
    for tab in [first, second]:
        tab.wait_for_function("[q, { id: 'other' }].every(linclassProgress.isSolved)")
    assert first.locator("#q").inner_text() == ""
    second.evaluate("linclassProgress.clearAll()")
    first.get_by_text("gone").wait_for()
    first.wait_for_function("!linclassProgress.isSolved(q)")


def test_the_first_stored_format_is_still_read(new_page, host):
    page = new_page()
    page.goto(f"{host}/one.html")
    page.evaluate("localStorage['linclass-progress 1 / one q solved'] = 'yes'")
    page.evaluate("localStorage['linclass-progress 1 / one q text'] = ''")
    assert page.evaluate(STATE) == [True, ""]


@pytest.mark.parametrize("refused", REFUSALS)
def test_progress_lasts_for_the_visit_if_the_browser_refuses_storage(new_page, host, refused):
    page = new_page()
    page.add_init_script(REFUSALS[refused])
    page.goto(f"{host}/one.html")
    assert page.evaluate("linclassProgress.canKeep()") is False
    page.evaluate(WORK)
    assert page.evaluate(STATE) == DONE
    page.evaluate("linclassProgress.clearPage()")
    assert page.evaluate(STATE) == FRESH
