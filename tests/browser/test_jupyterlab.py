"""A figure in a real JupyterLab, tied to a real kernel in both directions."""

import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

CELLS = [
    "from linclass import widgets\n(figure := widgets.Sigmoid())",
    'print("offset in Python:", figure.offset)\nfigure.weight = -2',
    "import matplotlib.pyplot as plt\n"
    "def draw(n):\n    plt.plot([0, 1 / n])\n"
    "widgets.Retrain(draw, n=[1, 2, 0])",
]
PATIENCE = 180_000  # milliseconds; JupyterLab starts slowly on a busy machine


@pytest.fixture
def lab(browser, tmp_path):
    """The address of a notebook of CELLS, in a JupyterLab without the user's settings."""
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "figure.ipynb")
    folders = {
        f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ["CONFIG", "DATA", "RUNTIME"]
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--allow-root", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not list(tmp_path.glob("RUNTIME/jpserver-*.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            info = json.loads(next(tmp_path.glob("RUNTIME/jpserver-*.json")).read_text("utf-8"))
            yield f"{info['url']}lab/tree/figure.ipynb?token={info['token']}"
        finally:
            server.terminate()


def test_the_controls_reach_python_and_python_reaches_the_figure(browser, lab):
    page = browser.new_page(viewport={"width": 1300, "height": 1800})
    page.set_default_timeout(PATIENCE)
    page.goto(lab)
    page.get_by_text("| Idle").wait_for()

    def run(cell):
        page.locator(".jp-CodeCell .cm-content").nth(cell).press("Control+Enter")

    run(0)
    slider = page.get_by_role("slider", name="Offset")
    for _ in range(5):
        slider.press("ArrowRight")
    printed = page.locator(".jp-OutputArea-output", has_text="offset in Python: 0.25")
    run(1)
    printed.wait_for()
    expect(page.locator('[data-name="crossing"]')).to_have_text("0.125", timeout=PATIENCE)
    assert page.locator(".linclass-figure").count() == 1

    run(2)
    picture = page.locator("img.widget-image")
    first = picture.get_attribute("src")
    page.locator(".widget-dropdown select").select_option("2")
    expect(picture).not_to_have_attribute("src", first, timeout=PATIENCE)
    page.locator(".widget-dropdown select").select_option("0")
    page.locator(".widget-label", has_text="ZeroDivisionError").wait_for()
