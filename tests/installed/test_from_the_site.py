"""A student who has only the site's address installs, opens a chapter, changes it and runs it."""

import json
import shlex
import shutil
import threading
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from linclass._site import serving
from linclass._tooling.browser import launch

PATIENCE = 180_000  # milliseconds
CHAPTER = "03_naive_bayes.ipynb"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"])


@pytest.fixture(scope="module")
def student(empty, published, browser, tmp_path_factory):
    """They follow the setup page of a copy of the site that is not where _config.yml says."""
    served = tmp_path_factory.mktemp("mirror")
    shutil.copytree(published[1], served / "NLP $term")
    with serving.listen(served, 0) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        mirror = f"http://127.0.0.1:{server.server_port}"
        page.goto(f"{mirror}/NLP $term/book/setup.html")
        install, write, _open = page.locator(".install-command pre").first.inner_text().splitlines()
        assert f"{mirror}/NLP%20%24term/install/" in install
        for command in [install, write]:
            empty.run(*shlex.split(command))
        server.shutdown()
    return empty


@pytest.fixture(scope="module")
def lab(student, browser):
    """A function that opens a notebook in the student's own JupyterLab, which has no MyST."""
    assert "myst" not in student.run("pip", "freeze")
    folders = {kind: student.home / kind for kind in ["CONFIG", "DATA", "RUNTIME"]}
    student.variables |= {f"JUPYTER_{kind}_DIR": str(path) for kind, path in folders.items()}
    # JupyterLab draws only the cells in sight, and we look at them all.
    settings = folders["CONFIG"] / "lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    flags = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--allow-root", "--LabApp.news_url=None"]
    flags += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    flags += ["--LabApp.extension_manager=readonly"]
    with student.start("jupyter-lab", "my-course", *flags) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not list(folders["RUNTIME"].glob("jpserver-*.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            info = json.loads(next(folders["RUNTIME"].glob("jpserver-*.json")).read_bytes())

            def open_notebook(name):
                page = browser.new_page(viewport={"width": 1300, "height": 900})
                page.set_default_timeout(PATIENCE)
                page.goto(f"{info['url']}lab/tree/{name}?reset&token={info['token']}")
                page.get_by_text("| Idle").wait_for()
                return page

            yield open_notebook
        finally:
            server.terminate()


def run_all(page, last_words):
    """Fails unless the last output comes to hold these words, with no traceback on the way."""
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    errors = page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
    page.locator(".jp-OutputArea", has_text=last_words).or_(errors).first.wait_for()
    assert errors.all_inner_texts() == []


def test_a_changed_chapter_runs_to_its_end_and_keeps_its_solutions_shut(lab):
    page = lab(CHAPTER)
    result = page.locator(".jp-OutputArea", has_text="best α")
    before = result.inner_text()
    page.locator(".cm-line", has_text="train, dev, test =").first.click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("seed=1")
    answer = page.locator(".jp-CodeCell .cm-content").nth(-2)  # the last has an algorithm's starter
    answer.click()
    page.keyboard.type('train = "mine"; train.upper()')
    run_all(page, "Not yet. Replace each ...")
    assert page.locator(".jp-OutputArea", has_text="MINE").count() == 1
    assert result.inner_text() != before
    expect(page.locator(".linclass-figure")).to_have_count(1, timeout=PATIENCE)
    assert page.locator("mjx-container").count() > 100
    assert page.locator("mjx-merror, details[open]").count() == 0
    solution = page.locator("details", has_text="Solution to Exercise 3.3")
    assert not solution.locator("pre").first.is_visible()
    solution.locator("summary").click()
    assert "NaiveBayes" in solution.locator("pre").first.inner_text()


def test_links_lead_to_a_term_and_to_another_chapter(lab):
    page = lab("04_perceptron.ipynb")
    page.get_by_role("link", name="discriminative", exact=True).first.click()
    expect(page.get_by_role("heading", name="Terms")).to_be_in_viewport(timeout=PATIENCE)
    page.get_by_role("link", name="The learning rate", exact=True).last.click()
    page.get_by_role("tab", name="08_optimization.ipynb").wait_for()


def test_a_blank_homework_runs_to_its_end_with_no_traceback(lab):
    page = lab("homework/hw2.ipynb")
    run_all(page, "Save, and hand in")
    assert "hw2.ipynb" in page.locator(".jp-OutputArea").last.inner_text()
