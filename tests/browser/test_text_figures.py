"""The figures that read text show Python's numbers."""

import itertools
from collections import Counter

import numpy as np
import pytest
from sklearn import metrics

from linclass import (
    BagOfWords,
    LogisticRegression,
    NaiveBayes,
    Perceptron,
    datasets,
    textbook,
    tokenize,
    widgets,
)

TYPED = "The film, the FILM… isn’t a zzyzx; it is not good, el archivo de la constructor"


@pytest.mark.parametrize(
    ("name", "bow", "model"),
    [
        ("snippets", BagOfWords(), LogisticRegression()),
        ("snippets", BagOfWords("binary", ngrams=3), Perceptron()),
        ("snippets", BagOfWords("log", idf=True, normalize=True, ngrams=2), NaiveBayes(0.1)),
        ("languages", BagOfWords("sqrt", min_df=2), NaiveBayes()),
    ],
)
def test_the_live_classifier_decides_as_the_model_does(show, corpus, name, bow, model):
    train, dev = corpus(name)
    model.fit(bow.fit_transform(train.texts), train.labels)
    reader = show(widgets.LiveClassifier(model, bow))
    for text in [TYPED, *dev.texts[:3], ""]:
        reader.type(text)
        x, said = bow.transform([text]), model.explain(text, bow)
        sign = -1 if name == "snippets" and said.label == "negative" else 1
        assert reader.texts("prediction") == [said.label]
        reader.check("lead", sign * said.lead)
        reader.check("offset", sign * said.contributions[textbook.OFFSET])
        reader.check_sum()
        reader.check("label", getattr(model, "predict_proba", model.scores)(x))


def test_a_token_is_tinted_by_its_weight_and_half_of_each_bigrams(show, reviews):
    bow = BagOfWords(ngrams=2)
    model = LogisticRegression(lam=0.1).fit(bow.fit_transform(reviews[0]), reviews[1])
    w = dict(zip(bow.vocabulary_, np.diff(model.theta_, axis=0)[0, :-1], strict=True))
    reader = show(widgets.LiveClassifier(model, bow, ["dull", "good film new good"]))
    reader.press("2")
    half = w["good film"] / 2
    reader.check("share", [w["good"] + half, w["film"] + half, None, w["good"]])
    tints = reader.root.locator(".lc-tokens > span").evaluate_all(
        "chips => chips.map((chip) => parseInt(chip.style.getPropertyValue('--lc-tint')))"
    )
    assert tints[0] > tints[3] > tints[1] > tints[2] == 0


def test_the_vectors_are_those_of_bag_of_words(show):
    lines = ["time flies like an arrow", "Fruit flies like fruit, like FRUIT flies", "a banana"]
    reader = show(widgets.WordVectors(["other"]))
    reader.type("\n\n".join(lines))
    reader.slide("Document", 2)
    rows = reader.root.locator(".lc-one-hot tbody tr").all_inner_texts()
    assert [row.split()[0] for row in rows] == [*tokenize(lines[1]), "sum"]
    grid = np.array([row.split()[1:] for row in rows], dtype=int)
    assert (grid[:-1].sum(axis=1) == 1).all()
    assert grid[:-1].sum(axis=0).tolist() == grid[-1].tolist() == [0, 2, 2, 0, 0, 3, 1, 0, 0]
    reader.press("log")
    for switches in itertools.product([False, True], repeat=3):
        for name, on in zip(["idf", "normalize", "bigrams"], switches, strict=True):
            reader.control("checkbox", name).set_checked(on)
        words = reader.root.get_by_role("group", name="The vector").locator("tbody th")
        for weighting in ["count", "sqrt", "binary", "log"]:
            bow = BagOfWords(weighting, *switches[:2], ngrams=1 + switches[2])
            x = bow.fit_transform(lines)[1]
            columns = [bow.vocabulary_[word] for word in words.all_text_contents()]
            assert len(columns) == x.nnz
            reader.check(weighting, x[:, columns].toarray())
        reader.check("element", x[0, bow.vocabulary_["fruit"]])


def test_edited_weights_give_the_textbooks_scores(show):
    theta = {("English", "bicycle"): 1, ("Spanish", "con"): 1, ("English", "con"): 1}
    labels, text = ["English", "Spanish"], "con con bicycle, ordinateur"
    reader = show(widgets.WeightEditor(theta, words=["ordinateur"]))
    reader.type(text)
    reader.check("f1", [0, 0, 0, 0, 1, 1, 2, 1])
    box = reader.control("spinbutton", "Spanish weight of ordinateur")
    box.clear()
    box.press_sequentially("-0.05")  # through "-" and "-0.0", which must not be rewritten
    reader.press("Raise the Spanish weight of offset")
    theta |= {("Spanish", "ordinateur"): -0.05, ("Spanish", textbook.OFFSET): 0.5}
    reader.check(
        "score", [textbook.compute_score(Counter(tokenize(text)), y, theta) for y in labels]
    )
    for weight, winner in [("0.5", "English"), ("0.6", "Spanish")]:  # a tie, and just past it
        box.fill(weight)
        assert reader.texts("prediction") == [winner]


@pytest.mark.parametrize("alpha", [0.003, 1, 30])
def test_the_running_log_odds_are_naive_bayess(show, corpus, alpha):
    train, _ = corpus("snippets")
    bow = BagOfWords()
    model = NaiveBayes(alpha).fit(bow.fit_transform(train.texts), train.labels)
    reader = show(widgets.RunningLogOdds(train, "other"))
    reader.type(TYPED)
    reader.slide_to("Smoothing", str(alpha))
    reader.check("p", model.predict_proba(bow.transform([TYPED]))[0, 1])
    reader.press("Rewind")
    for read in range(8):
        so_far = bow.transform([" ".join(tokenize(TYPED)[:read])])
        reader.check("log-odds", model.decision_function(so_far))
        reader.press("Step")
    reader.check("φ", np.exp(model.theta_[::-1, bow.vocabulary_["a"]]))


def test_without_smoothing_one_word_vetoes_a_label_and_two_veto_both(show, reviews):
    reader = show(widgets.RunningLogOdds(datasets.Corpus(*reviews), "a dull film"))
    reader.slide_to("Smoothing", "0")
    reader.check("log-odds", -np.inf)
    assert "pos is ruled out" in reader.root.inner_text()
    reader.type("good film")
    reader.check("log-odds", np.inf)
    reader.type("good but dull")
    assert "Both labels are ruled out" in reader.root.inner_text()


def test_a_cell_of_the_confusion_matrix_opens_its_own_documents(show, corpus):
    train, dev = corpus("languages")
    bow = BagOfWords()
    model = NaiveBayes().fit(bow.fit_transform(train.texts[:20]), train.labels[:20])
    guesses, labels = model.predict(bow.transform(dev.texts)), model.classes_.tolist()
    precision, recall, *_ = metrics.precision_recall_fscore_support(dev.labels, guesses)
    reader = show(widgets.ConfusionBrowser(model, bow, dev, per_cell=3, max_tokens=5))
    for (i, truth), (j, guess) in itertools.product(enumerate(labels), repeat=2):
        texts = np.array(dev.texts)[(np.array(dev.labels) == truth) & (guesses == guess)]
        reader.press(f"{len(texts)} labelled {truth} and predicted {guess}")
        reader.check("count", len(texts))
        reader.check("recall", recall[i])
        reader.check("precision", precision[j])
        for text in texts[:3]:
            said = model.explain(text, bow, None if i == j else truth)
            parts, tokens = said.contributions, tokenize(text)
            assert reader.root.locator("bdi").all_text_contents() == tokens[:5]
            shares = [parts[t] / tokens.count(t) if t in parts else None for t in tokens[:5]]
            reader.check("share", shares)
            reader.check("lead", said.lead)
            reader.check_sum()
            reader.press("Next")


def test_python_and_the_browser_divide_n_grams_among_tokens_alike(show, corpus):
    train, dev = corpus("snippets")
    bow = BagOfWords("log", normalize=True, ngrams=3)
    model = LogisticRegression(lam=0.01).fit(bow.fit_transform(train.texts), train.labels)
    text = next(t for t in dev.texts if model.explain(t, bow).label == "positive" and "of the" in t)
    in_python = widgets._reading._reading(model, bow, text, None, 99)["shares"]
    show(widgets.LiveClassifier(model, bow, text)).check("share", in_python)


def test_two_rows_counts_what_the_scores_and_the_offset_decide(show, corpus):
    reviews, rng = corpus("snippets")[1], np.random.default_rng(0)
    positive = np.array(reviews.labels) == "positive"
    bad, awful, good = rng.normal(-80, 1, (3, len(reviews))) + [[0], [-1], [1]] * positive
    scores = {"negative": {"bad": bad, "awful": awful}, "positive": {"good": good + 2}}
    reader = show(widgets.TwoRows(scores, reviews))

    def check(z, document):
        reader.check("accuracy", metrics.accuracy_score(positive, z > 0))
        reader.check("second", np.sum(z > 0))
        reader.check("z", z[document - 1])
        assert reader.texts("prediction") == ["positive" if z[document - 1] > 0 else "negative"]

    check(good + 2 - bad, document=1)
    reader.slide("Offset", -1.5)
    reader.press("3")
    check(good + 2 - bad - 1.5, document=3)
    reader.press("awful")
    reader.press("Set the offset")
    check(good - awful - np.median(good - awful), document=3)
