"""The figures that take typed text, given far more than a sentence."""

import numpy as np
import pytest

from linclass import BagOfWords, LogisticRegression, tokenize, widgets

LIMIT = 100_000
SIZE = """root => ({
  elements: root.querySelectorAll("*").length,
  height: root.offsetHeight,
  width: document.documentElement.scrollWidth,
  verdict: root.querySelector(".lc-verdict")?.offsetTop,
})"""


@pytest.fixture(scope="module")
def trained(corpus):
    train, bow = corpus("snippets")[0], BagOfWords()
    return train, LogisticRegression().fit(bow.fit_transform(train.texts), train.labels), bow


def paste(reader, text):
    reader.root.get_by_role("textbox").evaluate(
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }", text
    )


@pytest.mark.parametrize(
    "name", ["LiveClassifier", "RunningLogOdds", "WeightEditor", "WordVectors"]
)
def test_a_long_text_leaves_the_verdict_in_place_and_a_longer_is_refused(show, trained, name):
    train, model, bow = trained
    arguments = {
        "LiveClassifier": (model, bow, "good"),
        "RunningLogOdds": (train, "good"),
        "WeightEditor": ({("yes", "good"): 1, ("no", "bad"): 1}, "good"),
        "WordVectors": (["good"],),
    }
    reader = show(getattr(widgets, name)(*arguments[name]), width=390)
    chinese = "".join(chr(0x4E00 + i % 3000) for i in range(5000))
    for width in [1280, 390]:
        reader.page.set_viewport_size({"width": width, "height": 900})
        paste(reader, "good")
        before = reader.root.evaluate(SIZE)
        for text in [" ".join(train.texts)[:20_000], "w" * LIMIT, chinese]:
            paste(reader, text)
            after = reader.root.evaluate(SIZE)
            assert "Shorten it" not in reader.root.inner_text()
            # A slider's "4000 of 4000" above it takes a second line.
            assert after["verdict"] == pytest.approx(before["verdict"], abs=10)
            assert after["height"] < before["height"] + 700
            assert after["elements"] < 1200
            assert after["width"] <= width
    paste(reader, "😀" + "a" * LIMIT)
    assert "100,001 characters" in reader.root.get_by_role("status").inner_text()
    assert reader.root.locator(".lc-live").count() == 0
    assert len(reader.root.get_by_role("textbox").input_value()) == LIMIT + 1


def test_the_tokens_that_are_not_drawn_still_count(show, trained):
    train, model, bow = trained
    text = " ".join(train.texts)[:20_000]
    reader, tokens = show(widgets.LiveClassifier(model, bow, text)), tokenize(text)
    w = dict(zip(bow.vocabulary_, np.diff(model.theta_, axis=0)[0, :-1], strict=True))
    assert reader.root.locator("bdi").all_text_contents() == tokens[:300]
    assert f"and {len(tokens) - 300:,} more tokens" in reader.root.inner_text()
    reader.check("rest", sum(w.get(token, 0) for token in tokens[300:]))
    reader.check("lead", model.decision_function(bow.transform([text])))
    reader.check_sum()


def test_new_tokens_join_the_page_in_one_insertion(show, trained):
    """The site's icon script searches the parent of each insertion, so many would freeze it."""
    reader = show(widgets.LiveClassifier(*trained[1:], "good"))
    reader.root.locator(".lc-tokens").evaluate("""(tokens) => {
      window.insertions = 0;
      const count = (changes) => { insertions += changes.filter((c) => c.addedNodes[0]).length; };
      new MutationObserver(count).observe(tokens, { childList: true, subtree: true });
    }""")
    paste(reader, "good " * 200)
    assert 0 < reader.page.evaluate("insertions") <= 2  # one more replaces a placeholder
