"""Multinomial naive Bayes."""

from typing import Self

import numpy as np
from scipy import sparse
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative as check_no_negative_counts

from linclass._checks import check_non_negative
from linclass._types import Data, Floats, Sparse
from linclass.models.linear import LinearClassifier


class NaiveBayes(LinearClassifier):
    """Weights that are log probabilities, so that Ψ(x, y) = log p(x, y).

    Args:
        alpha: α, the count added to every word under every label. With 0, a word that a label
            never had gets the weight −∞ there.

    >>> NaiveBayes().fit([[2, 0], [0, 2]], ["a", "b"]).predict_proba([[1, 0]])
    array([[0.75, 0.25]])
    """

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def fit(self, X: Data, y: Data) -> Self:
        """Count, smooth, and take logs."""
        check_non_negative("alpha (α)", self.alpha)
        X, y = self._training_data(X, y)
        # Move each entry of X to its label's row. Those that land in one place are added up.
        label_of_entry = np.repeat(y.astype(np.int32), np.diff(X.indptr))
        shape = (len(self.classes_), X.shape[1])
        counts = sparse.coo_matrix((X.data, (label_of_entry, X.indices)), shape).toarray()
        # The sums, not X: scikit-learn's check_estimator fits on data with a stray negative value.
        check_no_negative_counts(counts, "NaiveBayes")
        counts += self.alpha
        totals = counts.sum(axis=1, keepdims=True)
        if not totals.all():
            label = self.classes_.tolist()[totals.argmin()]
            raise ValueError(
                f"The documents labelled {label!r} have no words, "
                "so with α = 0 their word probabilities are 0/0. Smooth with alpha > 0."
            )
        phi, mu = counts / totals, np.bincount(y) / len(y)
        with np.errstate(divide="ignore"):
            self.theta_ = np.log(np.column_stack([phi, mu]))
        return self

    def predict_proba(self, X: Data) -> Floats:
        """p(y | x) for each document and label, by Bayes' rule."""
        return self._softmax(X)

    def _test_matrix(self, X: Data) -> Sparse:
        matrix = super()._test_matrix(X)
        check_no_negative_counts(matrix, "NaiveBayes")
        return matrix

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # on scikit-learn's test data, which are not counts
        return tags
