"""NBSVM: a support vector machine on features that naive Bayes has scaled."""

from typing import Self

import numpy as np
from sklearn.utils import Tags

from linclass._support.checks import check_non_negative
from linclass._support.types import Data
from linclass.models.linear import LinearClassifier
from linclass.models.naive_bayes import NaiveBayes
from linclass.models.svm import LinearSVM


class NBSVM(LinearClassifier):
    """The classifier of Wang and Manning (2012), for two labels. Give it binary features.

    Chapter 10 builds it from `NaiveBayes` and `LinearSVM`, so it has no twin of its own in
    `textbook`. The defaults are the paper's. The offsets are zero.

    Args:
        lam: The SVM's λ.
        alpha: Naive Bayes's α, which must be above zero.
        beta: β, from 0 (only naive Bayes's word weights) to 1 (only the SVM's).

    >>> NBSVM().fit([[1, 0], [0, 1]], ["a", "b"]).predict([[0, 1]]).tolist()
    ['b']
    """

    def __init__(self, lam: float = 2.0, alpha: float = 1.0, beta: float = 0.25) -> None:
        self.lam = lam
        self.alpha = alpha
        self.beta = beta

    def fit(self, X: Data, y: Data) -> Self:
        """Scale by the log-odds, fit an SVM, and pull its weights toward their mean size."""
        X, y = self._training_data(X, y)
        self._check_options()
        log_phi = NaiveBayes(self.alpha).fit(X, y).theta_[:, :-1]
        r = log_phi[1] - log_phi[0]
        svm = LinearSVM(self.lam, "squared_hinge", offset=False).fit(X.multiply(r), y)
        w = svm.theta_[1, :-1] - svm.theta_[0, :-1]
        w = (1 - self.beta) * np.abs(w).mean() + self.beta * w
        self.theta_ = np.outer([-0.5, 0.5], np.append(r * w, 0))
        return self

    def _check_options(self) -> None:
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported. Got {len(self.classes_)} labels, "
                "and NBSVM takes two. Use LinearSVM or NaiveBayes, which take any number."
            )
        check_non_negative("beta (β)", self.beta)
        if self.beta > 1:
            raise ValueError(f"beta (β) must be from 0 to 1, but is {self.beta!r}.")
        if self.alpha == 0:
            raise ValueError("alpha (α) must be above 0, or some features are scaled by infinity.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.classifier_tags.multi_class = False
        tags.classifier_tags.poor_score = True  # on scikit-learn's test data, which are not counts
        return tags
