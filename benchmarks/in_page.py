"""How long a reader waits for Python in the page: the first run, and each chapter's solution.

Run `make site` first. A time runs from the press of Run until the result is on the page.
"""

import os
import platform
import threading
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright

from linclass._site import serving
from linclass._tooling.browser import launch

ROOT = Path(__file__).parents[1]
REPEATS = 5
TIME_A_RUN = """(button) => new Promise((done) => {
  const start = performance.now();
  button.click();
  new MutationObserver(() => done((performance.now() - start) / 1000))
    .observe(button, { childList: true });
})"""


def main() -> None:
    with serving.listen(ROOT / "_build/html", 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = launch(playwright)
        print("python benchmarks/in_page.py")
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, {platform.machine()}\n")
        print(f"| Chapter | First run, s | Median of the next {REPEATS} | Slowest of them |")
        print("|---|--:|--:|--:|")
        for path in sorted(ROOT.glob("book/0[1-8]_*.ipynb")):
            cells = nbformat.read(path, as_version=4).cells
            [solution] = [
                c.source for c in cells if c.cell_type == "code" and "try_out" in c.source
            ]
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/book/{path.stem}.html")
            page.evaluate("MathJax.startup.promise.then(Boolean)")
            page.locator(".task textarea").fill(solution)
            first, *rest = (
                page.locator(".task-run").evaluate(TIME_A_RUN) for _ in range(1 + REPEATS)
            )
            assert "Accuracy" in page.locator(".task-status").inner_text()
            print(
                f"| {path.stem} | {first:.1f} | {median(rest):.1f} | {max(rest):.1f} |", flush=True
            )
            page.context.close()
        server.shutdown()


if __name__ == "__main__":
    main()
