"""What all the figures promise. Their labels, names and texts here are all markup."""

import numpy as np
import pytest

from linclass import BagOfWords, LogisticRegression, datasets, widgets

MARKUP = "</script><b>hi</b>"
TEXTS = [f"{MARKUP} good fun", "good good", "fun dull", "<!-- <b>dull</b> good", "dull", "fun fun"]
LABELS = [MARKUP] * 3 + ["$x$ & y"] * 3
CORPUS, NAMES = datasets.Corpus(TEXTS, LABELS), [MARKUP, "other"]
POINTS = [[2, 0], [0, 1], [3, 1], [1, 0], [0, 2], [1, 3]]
BOW = BagOfWords().fit(TEXTS)


def fitted(labels=LABELS, **options):
    return LogisticRegression(**options).fit(BOW.transform(TEXTS), labels)


MAKERS = {
    "LiveClassifier": lambda: (fitted(), BOW, TEXTS),
    "WordVectors": lambda: (TEXTS,),
    "WeightEditor": lambda: ({(MARKUP, "good"): 1, ("other", "<"): 2}, TEXTS[0]),
    "RunningLogOdds": lambda: (CORPUS, TEXTS),
    "PerceptronSteps": lambda: (POINTS, LABELS, NAMES),
    "FourLosses": lambda: (POINTS, LABELS, NAMES),
    "Softmax": lambda: ({MARKUP: 2, "other": 1},),
    "RegularizationPath": lambda: ([fitted(lam=lam) for lam in (1, 9)], BOW, CORPUS, CORPUS),
    "PenaltyShapes": lambda: (POINTS, LABELS, NAMES),
    "DescentRace": lambda: (POINTS * 10, LABELS * 10, NAMES),
    "Sigmoid": lambda: (range(6), LABELS, MARKUP),
    "TurningBoundary": lambda: (POINTS, LABELS, NAMES),
    "SoftmaxOrRest": lambda: (
        fitted(),
        [fitted(np.equal(LABELS, y)) for y in sorted(set(LABELS))],
        BOW,
        CORPUS,
    ),
    "TwoRows": lambda: (
        {MARKUP: {MARKUP: range(6), "b": [1] * 6}, LABELS[-1]: {"c": [2] * 6, "d": range(6)}},
        CORPUS,
    ),
    "ConfusionBrowser": lambda: (fitted(), BOW, CORPUS),
}
CONTROLS = "input, textarea, button, [role=application]"


@pytest.fixture(params=MAKERS, scope="module")
def figure(request):
    return getattr(widgets, request.param)(*MAKERS[request.param]())


def test_no_figure_is_left_out():
    assert set(MAKERS) == set(widgets.__all__) - {"Figure", "Retrain"}


def test_it_fits_a_phone_keeps_text_as_text_and_prints_as_a_still(show, figure, firefox):
    reader = show(figure, theme="dark", width=390)
    assert MARKUP in reader.root.text_content()
    assert reader.page.locator("b").count() == 0
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 390
    numbers = reader.root.locator(".lc-live").all_inner_texts()
    paper = "root => getComputedStyle(root).backgroundColor"
    assert reader.root.evaluate(paper) != "rgb(255, 255, 255)"
    if firefox:
        return  # its driver cannot emulate print
    reader.page.emulate_media(media="print")
    assert reader.root.evaluate(paper) == "rgb(255, 255, 255)"
    assert reader.root.locator(".lc-live:visible").all_inner_texts() == numbers != []
    assert reader.root.locator("[type=range]:visible, textarea:visible").count() == 0


def test_the_keyboard_reaches_and_works_every_control_and_reset_undoes_it(show, figure):
    reader = show(figure)
    keyboard, before = reader.page.keyboard, reader.root.inner_html()
    # Somewhere for the last Tab to go. Firefox's toolbar would keep all later keys.
    reader.page.evaluate("document.body.append(document.createElement('button'))")
    keyboard.press("Tab")  # onto Project
    keyboard.press("Tab")  # onto Reset
    seen = {before}
    for _ in range(100):
        keyboard.press("Tab")
        focused = reader.root.locator(":focus")
        if focused.count() == 0:
            break
        kind = focused.evaluate("node => { node.reached = true; return node.type; }")
        keys = {"range": ["Home", "End"], "textarea": ["x"], "number": ["ArrowUp"]}
        for key in keys.get(kind, ["Space"] if kind else ["ArrowLeft"]):
            keyboard.press(key)
            seen.add(html := reader.root.inner_html())
            assert "NaN" not in html
    missed = "nodes => nodes.filter((n) => !n.reached && n.tabIndex >= 0).map((n) => n.textContent)"
    assert reader.root.locator(CONTROLS).evaluate_all(missed) == ["Project", "Reset"]
    assert len(seen) > 1
    reader.control("button", "Reset").press("Enter")
    assert reader.root.inner_text() == show(figure).root.inner_text()
