"""The models' shortcuts end where the plain optimizers do."""

from functools import partial

import numpy as np
import pytest
from sklearn import clone

from linclass import (
    NBSVM,
    BagOfWords,
    Learner,
    LinearSVM,
    LogisticRegression,
    Perceptron,
    _fast,
    datasets,
    losses,
    optimize,
)
from linclass.penalties import L1, L2


def descent(batcher, steps):
    options = {"schedule": optimize.decaying(0.02, 90.5), "converged": None, "max_steps": steps}
    return partial(optimize.gradient_descent, batcher=batcher, **options)


MODELS = {
    "perceptron": (Perceptron(3), 0),
    "averaged perceptron": (Perceptron(3, average=True), 0),
    "perceptron with no offset": (Perceptron(3, average=True, offset=False), 0),
    "L2": (LogisticRegression(), 1e-5),
    "L2 by L-BFGS": (LogisticRegression(solver="lbfgs"), 1e-3),
    "L1": (LogisticRegression("l1", 0.7), 1e-3),
    "hinge": (LinearSVM(10, tol=1e-6), 1e-3),
    "squared hinge": (LinearSVM(10, "squared_hinge", tol=1e-6), 1e-4),
    "stochastic descent": (
        Learner(losses.logistic, L2(1), descent(optimize.stochastic(), 400)),
        1e-12,
    ),
    "minibatch descent": (Learner(losses.logistic, L2(1), descent(optimize.batches(7), 30)), 1e-12),
}


@pytest.mark.parametrize(
    ("corpus", "model", "tolerance"),
    [
        *(
            pytest.param(c, *MODELS[m], id=f"{m}, {c}")
            for m in MODELS
            for c in ["snippets", "languages"]
        ),
        ("snippets", NBSVM(), 1e-3),
    ],
)
def test_a_model_scores_the_same_with_every_shortcut_off(monkeypatch, corpus, model, tolerance):
    part = datasets.load(corpus).split()[1]

    def scores():
        X = BagOfWords(ngrams=2).fit_transform(part.texts[:150])
        scores = clone(model).fit(X, part.labels[:150]).scores(X)
        return scores - scores[:, :1]

    quick = scores()
    monkeypatch.setattr(_fast, "enabled", False)
    np.testing.assert_allclose(quick, scores(), rtol=0, atol=tolerance)


def test_with_shortcuts_off_none_does_any_work(monkeypatch):
    """Or the test above would compare a shortcut with itself."""
    workers = "ngrams._number_tokens perceptron._learn two_labels._OneRow working_set._working_set"
    workers += (
        " single_document_words._merging sparse_descent._descend sparse_descent._batch_by_batch"
    )
    texts, y = ["a b", "b c", "c d d"] * 3 + ["e"], [0, 1] * 5
    for worker in workers.split():
        with monkeypatch.context() as patch:
            patch.setattr(f"linclass._fast.{worker}", None)

            def fit_all():
                X = BagOfWords().fit_transform(texts)
                return [clone(model).fit(X, y) for model, _ in MODELS.values()]

            with pytest.raises(TypeError, match="NoneType"):
                fit_all()
    for worker in workers.split():
        monkeypatch.setattr(f"linclass._fast.{worker}", None)
    monkeypatch.setattr(_fast, "enabled", False)
    assert len(fit_all()) == len(MODELS)


@pytest.mark.parametrize("offset", [True, False])
def test_one_row_for_two_labels_takes_the_steps_of_two(make_counts, offset):
    X, y = make_counts(2)
    models = {
        losses.logistic: LogisticRegression(lam=2, tol=1e-5, offset=offset),
        losses.squared_hinge: LinearSVM(2, "squared_hinge", offset=offset, tol=1e-5),
    }
    for loss, model in models.items():
        plain = optimize.newton(optimize.Objective(X, y, loss, L2(2), offset), tol=1e-5)
        np.testing.assert_allclose(model.fit(X, y).theta_, plain.theta, atol=1e-5)
        np.testing.assert_allclose(model.history_, plain.history, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize("K", [2, 3])
def test_a_working_set_reaches_the_minimum_over_all(make_counts, K):
    X, y = make_counts(K, V=40)
    model = LogisticRegression("l1", warm_start=True)
    for lam in [100, 4, 0.5, 3]:  # from no word to most, and back
        plain = optimize.proximal_gradient(optimize.Objective(X, y, losses.logistic, L1(lam)))
        model.set_params(lam=lam).fit(X, y)
        assert model.history_[-1].value == pytest.approx(plain.history[-1].value, rel=1e-8)
        assert np.array_equal(model.theta_[:, :-1] != 0, plain.theta[:, :-1] != 0)


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize("offset", [True, False])
def test_merging_single_document_words_reaches_the_minimum_over_all(K, offset):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 200)) * (rng.random((30, 200)) < 0.04)
    y = np.arange(30) % K
    assert {0, 1, 2} <= set(np.count_nonzero(X, axis=0))
    model = LogisticRegression(offset=offset, warm_start=True)
    for lam in [3, 0.3]:
        objective = optimize.Objective(X, y, losses.logistic, L2(lam), offset)
        plain, theta = optimize.newton(objective), model.set_params(lam=lam).fit(X, y).theta_
        np.testing.assert_allclose(theta, plain.theta, atol=1e-5)
        assert model.history_[-1].value == pytest.approx(plain.history[-1].value)
        assert objective.residual(theta, objective.total_loss(theta)[1]) <= 1e-7


def test_a_schedule_of_ones_own_gives_the_steps_of_the_built_in_one(counts):
    objective = optimize.Objective(*counts, losses.logistic, L2(2))
    thetas = [
        optimize.gradient_descent(objective, schedule, optimize.stochastic(), None, 200).theta
        for schedule in [optimize.decaying(0.1, 50), lambda t: 0.1 / (1 + int(t) / 50)]
    ]
    assert np.array_equal(*thetas)
