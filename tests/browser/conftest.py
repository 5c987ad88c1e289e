"""A real browser, and a way to work a figure in it as a reader would."""

import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from unittest import mock

import matplotlib
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from linclass import datasets
from linclass._site import build, serving
from linclass._site.slides.building import write_slides
from linclass._tooling.browser import launch
from linclass._tooling.installation import CommandError, copy_files
from linclass._tooling.outputs import RECORD

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
UNFOLD = """() => {
  for (const each of document.querySelectorAll("article details")) each.open = true;
  for (const each of document.querySelectorAll(".toggle-hidden .toggle-button")) each.click();
}"""
# The generic families, and the fonts that Chromium takes for them by default.
FONTS = {
    "DejaVu Sans": ["system-ui", "sans-serif", "sans", "Arial"],
    "DejaVu Serif": ["serif", "Times New Roman"],
    "DejaVu Sans Mono": ["monospace"],
}
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Playwright switches off updates and most reports. These switch off Firefox's other services.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--", ",%")


@pytest.fixture(scope="session")
def font_settings(tmp_path_factory):
    """A fontconfig file that offers only matplotlib's DejaVu, which is wider than most fonts."""
    folder = tmp_path_factory.mktemp("fonts")
    for font in Path(matplotlib.get_data_path()).glob("fonts/ttf/DejaVu*.ttf"):
        if "Display" not in font.name:  # those have only a few large symbols
            shutil.copy(font, folder)
    aliases = "".join(
        f"<alias binding='same'><family>{name}</family>"
        f"<prefer><family>{font}</family></prefer></alias>"
        for font, names in FONTS.items()
        for name in names
    )
    settings = f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir>{aliases}</fontconfig>"
    (folder / "fonts.conf").write_text(settings, encoding="utf-8")
    return folder / "fonts.conf"


def launch_firefox(driver, font_settings, dark=False):
    """The Firefox that is installed, driven over WebDriver BiDi."""
    look = {
        "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
        "ui.useOverlayScrollbars": 1,  # which take no width, as in the tests' Chromium
        "browser.sessionhistory.max_total_viewers": 0,  # the driver hangs on a cached page
        # Or a tab could not read the tests' fonts, and would draw each letter as a box.
        "security.sandbox.content.read_path_whitelist": f"{font_settings.parent}/",
    }
    return driver.launch(
        channel="moz-firefox",
        executable_path=shutil.which("firefox-esr") or shutil.which("firefox"),
        firefox_user_prefs=FIREFOX_OFFLINE | look,
        # With this it stops rather than connect to the internet, and obeys the settings' address.
        env=os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
    )


@pytest.fixture(scope="session")
def firefox(pytestconfig):
    """Whether the tests run in Firefox, and not Chromium."""
    return pytestconfig.getoption("firefox")


@pytest.fixture(scope="module")
def browser(font_settings, firefox):
    fonts = mock.patch.dict(os.environ, FONTCONFIG_FILE=str(font_settings))
    with fonts, sync_playwright() as playwright:
        try:
            launched = (
                launch_firefox(playwright.firefox, font_settings)
                if firefox
                else launch(playwright, [OFFLINE])
            )
        except CommandError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def dark_firefox(browser, font_settings):
    """A second Firefox, since its driver cannot give one tab a colour scheme."""
    with closing(launch_firefox(browser.browser_type, font_settings, dark=True)) as launched:
        yield launched


@pytest.fixture
def new_page(browser, firefox, request):
    """A function that opens a tab. A script error or an outside request in it fails the test."""
    faults, pages = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(f"requested {request.url}")

    def open_tab(width=1100, **options):
        dark = firefox and options.get("color_scheme") == "dark"
        opener = request.getfixturevalue("dark_firefox") if dark else browser
        page = opener.new_page(viewport={"width": width, "height": 900}, **options)
        if firefox:  # whose driver would ignore the call, and leave the test to check the screen
            page.emulate_media = lambda **_: pytest.skip("Firefox's driver cannot emulate media")
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", note_request)
        pages.append(page)
        return page

    yield open_tab
    for page in pages:
        page.context.close()
    assert faults == []


def site_is_current():
    sources = [*ROOT.glob("_*.yml"), *ROOT.glob("book/**/*.*"), *ROOT.glob("linclass/**/*.*")]
    changed = max(
        p.stat().st_mtime
        for p in sources
        if not re.search(r"/\.|__pycache__|\.pkl$", p.relative_to(ROOT).as_posix())
    )
    # Every build rewrites the record, whereas a page that has not changed keeps its date.
    return (SITE / RECORD).exists() and (SITE / RECORD).stat().st_mtime >= changed


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    """Where the site is served. It is built first, unless it is newer than all its sources."""
    # SQLite serves as a portable lock, so that one worker builds and the others wait.
    shared = tmp_path_factory.getbasetemp().parent
    with closing(sqlite3.connect(shared / "site.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not site_is_current():
            build.build(ROOT, SITE)
    with serving.listen(SITE, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(new_page, address):
    """A function that opens a page of the site, typeset. A missing file fails the test."""
    missing = []

    def open_page(name, unfold=True, **options):
        page = new_page(**options)
        page.on("response", lambda reply: reply.status < 400 or missing.append(reply.url))
        page.goto(f"{address}/{name}.html", timeout=120_000)
        page.evaluate(
            "window.MathJax?.startup?.promise.then(() => document.fonts.ready).then(Boolean)"
        )
        if unfold:
            page.evaluate(UNFOLD)
        return page

    yield open_page
    assert missing == []


@pytest.fixture
def build_deck(address, tmp_path):
    """A function that builds a deck on chapter 3 from a text, which begins on its eighth line."""

    def write(text):
        site, chapter = tmp_path / "site", "book/03_naive_bayes"
        copy_files(ROOT, [Path("_config.yml"), Path(f"{chapter}.ipynb")], tmp_path)
        pictures = [path.relative_to(SITE) for path in SITE.glob("_images/*")]
        copy_files(SITE, ["index.html", "_static/logo.svg", f"{chapter}.html", *pictures], site)
        (tmp_path / "_toc.yml").write_text(f"root: {chapter}")
        (tmp_path / "book/slides").mkdir()
        start = "---\nchapters: [3]\nminutes: 5\n---\n\n# Title\n\n"
        (tmp_path / "book/slides/deck.md").write_text(start + text, "utf-8")
        write_slides(tmp_path, site)
        return site / "slides/deck.html"

    return write


@pytest.fixture
def show(new_page, tmp_path):
    """A function that opens a figure's HTML from a file, with no kernel and no server."""

    def open_figure(figure, theme="light", **options):
        path, html = tmp_path / "figure.html", figure._repr_mimebundle_()[0]["text/html"]
        head = f'<!doctype html><html lang="en" data-theme="{theme}"><meta charset="utf-8">'
        path.write_text(head + html, encoding="utf-8")
        page = new_page(**options)
        page.goto(path.as_uri())
        return Reader(page.locator(".linclass-figure"))

    return open_figure


@pytest.fixture(scope="session")
def serious_findings():
    """A function that lists what axe-core finds serious or critical in a part of a page."""

    def find(page, selector, contrast=True):
        # Text that is still fading in has less contrast than the reader will get.
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        # Preloading would fetch the theme's style sheets again, from a wrong address.
        options = {"resultTypes": ["violations"], "preload": False}
        if not contrast:  # which takes most of the time
            options["rules"] = {"color-contrast": {"enabled": False}}
        violations = Axe().run(page, selector, options).response["violations"]
        return [
            f"{violation['id']}: {node['html'][:120]} {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return find


@pytest.fixture(scope="session")
def corpus():
    """A function for a few hundred training and development texts of a corpus."""
    splits = {name: datasets.load(name).split() for name in ["snippets", "languages"]}
    return lambda name: [datasets.Corpus(c.texts[:400], c.labels[:400]) for c in splits[name][:2]]


class Reader:
    """Finds controls by what they are called, and reads the numbers that are on the screen."""

    def __init__(self, root):
        self.root, self.page = root, root.page

    def control(self, role, name):
        return self.root.get_by_role(role, name=re.compile(rf"^{re.escape(name)}(?!\w)")).first

    def press(self, name):
        self.control("button", name).click()

    def tick(self, name):
        self.control("checkbox", name).click()

    def type(self, text):
        self.root.get_by_role("textbox").fill(text)

    def slide(self, name, value):
        self.control("slider", name).fill(str(value))

    def slide_to(self, name, shown):
        """With the keyboard, for a slider over a list of stops."""
        slider = self.control("slider", name)
        slider.press("Home")
        for _ in range(int(slider.get_attribute("max"))):
            if slider.get_attribute("aria-valuetext") != shown:
                slider.press("ArrowRight")
        assert slider.get_attribute("aria-valuetext") == shown

    def centre(self, name):
        box = self.control("application", name).bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def drag(self, name, to):
        self.page.mouse.move(*self.centre(name))
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=4)
        self.page.mouse.up()

    def texts(self, name):
        return self.root.locator(f'[data-name="{name}"]').all_text_contents()

    def total(self, *names):
        """What a reader gets by adding up the numbers of these names."""
        shown = [text for name in names for text in self.texts(name) if text != "–"]
        return sum(Decimal(text.translate(SUPERSCRIPTS)) for text in shown)

    def check_sum(self):
        """The tokens' shares add up to the lead exactly, and rounding is blamed for no more."""
        assert self.total("share", "rest") == self.total("words")
        assert self.total("words", "offset", "rounding") == self.total("lead")
        assert abs(self.total("rounding")) <= 0.005 * (len(self.texts("share")) + 3)

    def check(self, name, expected):
        """The numbers of this name are the expected ones, to every digit shown."""
        shown = [part for text in self.texts(name) for part in text.strip("()").split(", ")]
        expected = np.ravel(expected).tolist()
        assert len(shown) == len(expected) > 0
        for text, value in zip(shown, expected, strict=True):
            if value is None or not np.isfinite(value):
                assert text.lstrip("+") == {None: "–", np.inf: "∞", -np.inf: "−∞"}[value]
                continue
            plain = re.sub(r"^([+−]?)10(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻])", r"\g<1>1 × 10", text)
            digits, _, power = plain.translate(SUPERSCRIPTS).partition(" × 10")
            scale = 10.0 ** int(power or 0) / (100 if "%" in text else 1)
            places = len(digits.partition(".")[2])
            # A number without a point is exact, or has had its zeros cut after three digits.
            slack = 0.51 * scale * 10.0**-places if places else 0.005 * abs(value) + 1e-12
            assert float(digits) * scale == pytest.approx(value, abs=slack), (name, text)
