import re

import numpy as np
import pytest
from sklearn.svm import LinearSVC

import linclass
from linclass import NBSVM
from linclass.datasets import Corpus


@pytest.mark.parametrize("beta", [0, 0.25, 1])
def test_the_scores_are_those_of_the_papers_recipe(make_counts, beta):
    X, y = make_counts(2)
    X = np.sign(X)
    p, q = 0.5 + X[y == 1].sum(axis=0), 0.5 + X[y == 0].sum(axis=0)
    r = np.log((p / p.sum()) / (q / q.sum()))
    w = LinearSVC(C=1, fit_intercept=False, tol=1e-10).fit(X * r, y).coef_[0]
    expected = (X * r) @ ((1 - beta) * np.abs(w).sum() / len(w) + beta * w)
    model = NBSVM(lam=2, alpha=0.5, beta=beta).fit(X, y)
    assert model.decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"beta": 1.5}, "β"), ({"beta": -1}, "β"), ({"alpha": 0}, "α"), ({"lam": -1}, "λ")],
)
def test_a_bad_option_is_named(make_counts, options, cause):
    with pytest.raises(ValueError, match=cause):
        NBSVM(**options).fit(*make_counts(2))


def test_three_labels_are_refused_with_advice_that_compare_accepts():
    corpus = Corpus([f"{word} {n}" for word in "abc" for n in range(4)], sorted("abc" * 4))
    with pytest.raises(ValueError, match="Got 3 labels") as error:
        linclass.compare(corpus, models={"NBSVM": NBSVM()}, folds=2)
    advised = re.search(r"Use (\w+) or (\w+),", str(error.value)).groups()
    models = {name: getattr(linclass, name)() for name in advised}
    assert list(linclass.compare(corpus, models=models, folds=2).models) == list(advised)
