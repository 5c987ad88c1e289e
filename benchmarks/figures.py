"""How quickly each interactive figure answers its controls, and how heavy each page is.

Run `make site` first. Every control is worked ten times with the keyboard, in Chromium. A
response runs from the key going down until the next frame has been painted. A figure that takes
text is then given long texts, each timed from its arrival in the box until that frame.
"""

import os
import platform
import shutil
import threading
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator, Page, sync_playwright

from linclass import datasets
from linclass._site import serving

SITE = Path(__file__).parents[1] / "_build" / "html"
CONTROLS = "input, textarea, [role=application], button:not(.lc-play, .lc-project, [tabindex])"
KEYS = {"range": ["ArrowLeft", "ArrowRight"], "number": ["ArrowUp"], "textarea": ["a", "Space"]}
# A message posted from an animation frame arrives after that frame's layout and paint.
STOPWATCH = """() => addEventListener("keydown", ({ timeStamp }) => {
  window.response = new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now() - timeStamp);
    channel.port2.postMessage(0);
  }));
}, { capture: true })"""
PASTE = """async (box, text) => {
  const start = performance.now();
  box.value = text;
  box.dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
OWN_BYTES = """performance.getEntries().filter((each) => !each.name.includes("/_static/"))
  .reduce((total, each) => total + (each.decodedBodySize ?? 0), 0)"""


def responses(page: Page, figure: Locator) -> list[float]:
    times = []
    for control in figure.locator(CONTROLS).element_handles():
        kind = control.evaluate("(node) => node.isConnected && (node.type ?? 'point')")
        if kind in (False, "checkbox"):  # a checkbox answers the key's release, so is not timed
            continue
        control.scroll_into_view_if_needed()
        control.focus()
        page.wait_for_timeout(100)
        keys = KEYS.get(kind, ["Enter"] if kind == "button" else ["ArrowLeft", "ArrowRight"])
        for key in (keys * 10)[:10]:
            page.keyboard.press(key)
            times.append(page.evaluate("window.response"))
    return times


def long_texts() -> dict[str, str]:
    reviews = " ".join(datasets.load("snippets").texts)
    return {
        "Reviews, 20,000": reviews[:20_000],
        "Reviews, 100,000": reviews[:100_000],
        "One word, 100,000": "w" * 100_000,
        "Chinese, 100,000": "".join(chr(0x4E00 + i % 3000) for i in range(100_000)),
        "Refused, 200,000": reviews[:200_000],
    }


def paste_time(box: Locator, text: str) -> float:
    times = []
    for _ in range(3):
        box.evaluate(PASTE, "")
        times.append(box.evaluate(PASTE, text))
    return float(median(times))


def main() -> None:
    with serving.listen(SITE, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("python benchmarks/figures.py")
        print(f"Chromium {browser.version}, no GPU, {os.cpu_count()} cores, {platform.machine()}\n")
        print("| Page | Its own MB | Figure | Median ms | 95% within | Slowest |")
        print("|---|--:|---|--:|--:|--:|")
        texts, pastes = long_texts(), []
        for path in sorted(SITE.glob("book/*.html")):
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.goto(f"http://127.0.0.1:{server.server_port}/book/{path.name}")
            page.evaluate("window.MathJax?.startup?.promise.then(Boolean)")
            page.evaluate(STOPWATCH)
            weight = page.evaluate(OWN_BYTES) / 1e6
            for figure in page.locator(".linclass-figure").all():
                times = responses(page, figure)
                figures = [median(times), quantiles(times, n=20)[-1], max(times)]
                name = f"{path.stem} | {weight:.2f} | {figure.get_attribute('aria-label')}"
                print(f"| {name} | {' | '.join(f'{ms:.0f}' for ms in figures)} |", flush=True)
                for box in figure.locator("textarea").all():
                    cells = " | ".join(f"{paste_time(box, text):.0f}" for text in texts.values())
                    pastes.append(f"| {figure.get_attribute('aria-label')} | {cells} |")
            page.close()
        server.shutdown()
    print("\nA pasted text of so many characters: the median of three, in ms\n")
    print(f"| Figure | {' | '.join(texts)} |", "|---|" + "--:|" * len(texts), *pastes, sep="\n")


if __name__ == "__main__":
    main()
