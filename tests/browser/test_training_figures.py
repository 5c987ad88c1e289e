"""The figures of probabilities, penalties and descent show Python's numbers."""

import warnings

import numpy as np
import pytest
from scipy.special import expit, logsumexp, softmax
from sklearn import linear_model, metrics

from linclass import BagOfWords, LogisticRegression, losses, optimize, widgets
from linclass.penalties import L2


@pytest.fixture
def two_words(corpus):
    train, _ = corpus("snippets")
    bow = BagOfWords()
    X = bow.fit_transform(train.texts)
    return X[:, [bow.vocabulary_["and"], bow.vocabulary_["like"]]], train.labels


@pytest.mark.parametrize("factor", [0, 1, 2.5, 8])
def test_the_softmax_figure_follows_the_logistic_loss(show, factor):
    reader = show(widgets.Softmax({"English": 2, "French": 1, "Spanish": -1}))
    reader.slide("Spanish", 1.7)
    reader.slide("Factor", factor)
    reader.press("French")
    scores, y = factor * np.array([[2, 1, 1.7]]), np.array([1])
    reader.check("exp", np.exp(scores))
    reader.check("p", softmax(scores))
    reader.check("log-sum-exp", logsumexp(scores))
    reader.check("logistic", losses.logistic(scores, y).value)
    reader.check("slope", losses.logistic(scores, y).slope)
    reader.check("perceptron", losses.perceptron(scores, y).value)


def test_the_sigmoid_takes_the_offset_with_the_right_sign(show, two_words):
    x, y = two_words[0][:, 0], two_words[1]
    for figure in [widgets.Sigmoid(), widgets.Sigmoid(x, y)]:
        reader = show(figure)
        for name, value in [("Weight", -1.5), ("Offset", 2), ("Feature", 3)]:
            reader.slide(name, value)
        reader.check("p", expit(-1.5 * 3 + 2))
        reader.check("crossing", 4 / 3)
    reader.check("loss", metrics.log_loss(y, expit(-1.5 * x.toarray() + 2)))


def test_softmax_and_one_vs_rest_are_the_models_own(show, corpus):
    train, dev = corpus("languages")
    bow = BagOfWords()
    X, X_dev = bow.fit_transform(train.texts), bow.transform(dev.texts)
    together = LogisticRegression().fit(X, train.labels)
    alone = [LogisticRegression().fit(X, np.equal(train.labels, y)) for y in together.classes_]
    p_alone = np.column_stack([model.predict_proba(X_dev)[:, 1] for model in alone])
    reader = show(widgets.SoftmaxOrRest(together, alone, bow, dev))
    for place in [1, 100, len(dev)]:
        reader.slide("Document", place)
        i = np.argsort(p_alone.sum(axis=1))[place - 1]
        assert dev.texts[i].startswith(reader.texts("title")[0].rstrip("…"))
        reader.check("softmax", together.predict_proba(X_dev[i]))
        reader.check("rest", p_alone[i])
        reader.check("rest total", p_alone[i].sum())


def test_each_stop_of_the_path_shows_its_own_model(show, corpus):
    train, dev = corpus("snippets")
    bow = BagOfWords()
    X = bow.fit_transform(train.texts)
    models = [LogisticRegression(p, lam) for p in ["l2", "l1"] for lam in [10, 1, 3]]
    models = [model.fit(X, train.labels) for model in models]
    reader = show(widgets.RegularizationPath(models, bow, train, dev))
    for model in models:
        reader.press(model.penalty.upper())
        reader.slide_to("Strength", str(model.lam))
        w = np.diff(model.theta_, axis=0)[0, :-1]
        reader.check("train", model.score(X, train.labels))
        reader.check("dev", model.score(bow.transform(dev.texts), dev.labels))
        reader.check("kept", np.count_nonzero(w))
        reader.check("objective", model.history_[-1].value)
        reader.check("word1", np.sort(w[w > 0])[::-1][:8])


@pytest.mark.parametrize("lam", [1, 5, 15])
def test_the_diamond_and_the_circle_touch_at_scikit_learns_weights(show, two_words, lam):
    X, y = two_words
    reader = show(widgets.PenaltyShapes(X, y))
    reader.slide_to("Strength", str(lam))
    for name, C, ratio in [("L1", 1 / lam, 1), ("L2", 2 / lam, 0)]:
        theirs = linear_model.LogisticRegression(
            C=C, l1_ratio=ratio, solver="liblinear", fit_intercept=False, tol=1e-7, random_state=0
        ).fit(X, y)
        w = theirs.coef_[0]
        reader.check(name, w)
        reader.check(f"{name} loss", metrics.log_loss(y, theirs.predict_proba(X), normalize=False))
        reader.check(f"{name} penalty", abs(w).sum() / C if ratio else w @ w / (2 * C))
    # The contour that is drawn runs through the dot, to within a pixel.
    assert max(reader.root.locator("svg svg").evaluate_all(GAP_FROM_DOT_TO_CONTOUR)) < 1


GAP_FROM_DOT_TO_CONTOUR = """plots => plots.map((plot) => {
  const contour = plot.querySelector(".lc-filled + path");
  const { e, f } = plot.lastChild.transform.baseVal[0].matrix;
  const along = Array.from({ length: 2000 }, (_, i) => (i * contour.getTotalLength()) / 2000);
  const points = along.map((length) => contour.getPointAtLength(length));
  return Math.min(...points.map(({ x, y }) => Math.hypot(x - e, y - f)));
})"""


@pytest.mark.parametrize(("eta", "lam"), [(0.003, 3), (0.03, 3), (0.03, 0), (1, 3)])
def test_the_racers_are_gradient_descents_runs(show, two_words, eta, lam):
    reader = show(widgets.DescentRace(*two_words, lam=3, B=7))
    reader.slide_to("Rate", str(eta))
    reader.control("checkbox", "L2 penalty").set_checked(lam > 0)
    reader.slide("Passes", 3)
    objective = optimize.Objective(*two_words, losses.logistic, L2(lam), offset=False)
    lowest = optimize.newton(objective).history[-1].value
    for name, B in [("batch", 1), ("minibatch", 7), ("stochastic", 400)]:
        with warnings.catch_warnings(action="ignore"):
            schedule, batcher = optimize.constant(eta), optimize.batches(B)
            run = optimize.gradient_descent(objective, schedule, batcher, None, 3 * B)
        values = np.array([record.value for record in run.history])
        reader.check(f"{name} excess", values[-1] - lowest)
        reader.check(f"{name} rises", np.sum(np.diff(values) > 0))
    assert reader.texts("diverging") == ["batch"] * (eta * lam > 2)
