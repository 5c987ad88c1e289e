"""Each mistake gets an error of its own, which names the cause."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import clone
from sklearn.exceptions import NotFittedError

from linclass import BagOfWords, Learner, LinearSVM, LogisticRegression, NaiveBayes, Perceptron
from linclass.losses import logistic


@pytest.mark.parametrize(
    ("labels", "error", "message"),
    [
        (["a", None, "b"], ValueError, "label at position 1 is missing"),
        (["a", np.nan, "b"], ValueError, "label at position 1 is missing"),
        ([0, np.nan, 1], ValueError, "label at position 1 is missing"),
        (["a", "", "b"], ValueError, "label at position 1 is missing"),
        (pd.array([0, None, 1]), ValueError, "label at position 1 is missing"),
        ([0, np.inf, 1], ValueError, "y contains infinity"),
        (["a", "b"], ValueError, "3 documents but 2 labels"),
        ([], ValueError, "3 documents but 0 labels"),
        (["a", "a", "a"], ValueError, "one class"),
        (["a", 1, "b"], TypeError, "mix strings and numbers"),
        ("aba", TypeError, "one string where a list of labels"),
        (None, ValueError, "y is None"),
    ],
)
def test_bad_labels(classifier, labels, error, message):
    with pytest.raises(error, match=message):
        classifier.fit(np.eye(3), labels)


@pytest.mark.parametrize("X", ["good", ["good", "bad"], pd.Series(["good", "bad"])])
def test_texts_in_place_of_a_matrix(classifier, X):
    with pytest.raises(TypeError, match="BagOfWords"):
        classifier.fit(X, [0, 1])
    with pytest.raises(TypeError, match="BagOfWords"):
        classifier.fit(np.eye(2), [0, 1]).predict(X)


@pytest.mark.parametrize("method", ["scores", "predict", "decision_function"])
def test_predicting_before_fitting(classifier, method):
    with pytest.raises(NotFittedError, match=r"Call fit\(X, y\) first"):
        getattr(classifier, method)([[1]])


@pytest.mark.parametrize("other", ["three other words", "same width"])
def test_a_matrix_from_another_vocabulary(classifier, other):
    classifier.fit(BagOfWords().fit_transform(["good", "bad"]), [1, 0])
    with pytest.raises(ValueError, match=r"another vocabulary.*not fit_transform"):
        classifier.predict(BagOfWords().fit_transform([other]))


def test_an_equal_vocabulary_is_accepted(classifier):
    classifier.fit(BagOfWords().fit_transform(["good", "bad"]), [1, 0])
    assert classifier.predict(BagOfWords().fit_transform(["bad", "good"])).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (NaiveBayes(alpha=-1), r"alpha \(α\).*not negative, but is -1"),
        (NaiveBayes(alpha=np.nan), r"alpha \(α\) must be a finite number"),
        (Perceptron(epochs=0), "epochs must be a whole number"),
        (Perceptron(average="no"), "average='no' is not an option"),
        (LinearSVM(lam=-1), r"lam \(λ\).*not negative, but is -1"),
        (LinearSVM(loss="log"), "loss='log' is not an option.*'squared_hinge'"),
        (LinearSVM(tol=-1), "tol must be"),
        (LogisticRegression(lam=-1), r"lam \(λ\).*not negative, but is -1"),
        (LogisticRegression(penalty="L2"), "penalty='L2' is not an option.*'l2'"),
        (LogisticRegression(solver="saga"), "solver='saga' is not an option.*'newton'"),
        (LogisticRegression("l1", solver="lbfgs"), "solver='proximal'"),
        (LogisticRegression(max_steps=0), "max_steps must be a whole number"),
        (Learner(logistic, offset="no"), "offset='no' is not an option"),
    ],
)
def test_bad_options(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(np.eye(2), [0, 1])


def test_a_failed_fit_leaves_no_old_weights_on_the_new_labels():
    model = NaiveBayes().fit(np.eye(2), ["a", "b"])
    with pytest.raises(ValueError, match="Negative values"):
        model.fit(-np.eye(2), ["c", "d"])
    with pytest.raises(NotFittedError):
        model.predict(np.eye(2))


@pytest.mark.parametrize(
    "rows",
    [
        lambda X: X[:2],
        lambda X: X[0],
        lambda X: X[[1, 0], :],
        lambda X: X[np.array([True, True]), ...],
        lambda X: X.copy(),
        lambda X: pickle.loads(pickle.dumps(X)),
    ],
)
def test_some_rows_from_another_vocabulary_are_refused_too(classifier, rows):
    ours, other = (BagOfWords().fit_transform(texts) for texts in [["a", "b"], ["c", "d"]])
    classifier.fit(ours[:2], [0, 1])
    assert len(classifier.predict(rows(ours))) == rows(ours).shape[0]
    with pytest.raises(ValueError, match="another vocabulary"):
        classifier.predict(rows(other))


def test_a_matrix_whose_columns_were_moved_is_not_taken_for_its_vocabularys():
    first, second = (BagOfWords().fit_transform(texts) for texts in [["a", "b c"], ["b", "c d"]])
    assert NaiveBayes().fit(first[:, 1:], [0, 1]).predict(second[:, :2]).shape == (2,)


def test_unsorted_and_repeated_entries_count_as_their_sums_and_are_left_alone(classifier):
    entries = (np.array([1, 2, 1, 3, 0]), np.array([2, 0, 2, 1, 0]), np.array([0, 3, 5]))
    X = sparse.csr_matrix(entries, shape=(2, 3))
    tidy = clone(classifier).fit([[2, 0, 2], [0, 3, 0]], [0, 1])
    np.testing.assert_allclose(classifier.fit(X, [0, 1]).scores(X), tidy.scores(X.toarray()))
    assert (X.data.tolist(), X.indices.tolist()) == ([1, 2, 1, 3, 0], [2, 0, 2, 1, 0])
