"""The perceptron, plain and averaged."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from sklearn.utils import check_random_state

from linclass._fast import shortcut
from linclass._fast.perceptron import perceptron_epoch
from linclass._support.checks import as_matrix, check_count, check_flags
from linclass._support.reporting import progress_if_slow, report
from linclass._support.types import Data, Floats, Indices, Sparse
from linclass.models.linear import LinearClassifier


class Perceptron(LinearClassifier):
    """On each mistake, θ ← θ + f(x, y) − f(x, ŷ).

    These are chapter 4's two algorithms. Their twins on dicts are `textbook.perceptron` and
    `textbook.averaged_perceptron`.

    Args:
        epochs: The number of passes over the data.
        average: Use the mean of the weights after each of the epochs × N steps.
        shuffle: Draw a new order of examples for each epoch; False keeps the order given.
        random_state: The seed of those orders.
        offset: False holds the offsets at zero.

    Attributes:
        mistakes_: The number of updates made in each epoch.

    >>> Perceptron(shuffle=False).fit([[1, 0], [0, 1]], ["a", "b"]).mistakes_[:3]
    [1, 1, 0]
    """

    def __init__(
        self,
        epochs: int = 10,
        average: bool = False,
        shuffle: bool = True,
        random_state: int | None = 0,
        *,
        offset: bool = True,
    ) -> None:
        self.epochs = epochs
        self.average = average
        self.shuffle = shuffle
        self.random_state = random_state
        self.offset = offset

    @progress_if_slow()
    def fit(self, X: Data, y: Data) -> Self:
        """Train from θ = 0 for all the epochs."""
        X, y = self._training_data(X, y)
        theta, m = np.zeros((2, len(self.classes_), X.shape[1] + 1))
        for order in self._orders(len(y)):
            self.mistakes_.append(self._epoch(X, y, order, theta, m))
        t = self.epochs * len(y)
        self.theta_ = m / t if self.average else theta
        return self

    @shortcut(perceptron_epoch)
    def _epoch(self, X: Sparse, y: Indices, order: Indices, theta: Floats, m: Floats) -> int:
        """Update θ and m in place, and count the mistakes."""
        weights, offsets, mistakes = theta[:, :-1], theta[:, -1], 0
        for i in order:
            row = slice(X.indptr[i], X.indptr[i + 1])
            words, x = X.indices[row], X.data[row]
            y_hat = (theta.take(words, axis=1) @ x + offsets).argmax()
            if y_hat != y[i]:
                weights[y[i]][words] += x
                weights[y_hat][words] -= x
                offsets[y[i]] += self.offset
                offsets[y_hat] -= self.offset
                mistakes += 1
            if self.average:
                m += theta
        return mistakes

    def fit_by_epoch(self, X: Data, y: Data) -> Iterator[Self]:
        """Train as `fit` does, pausing after each epoch to yield this model as it then stands."""
        X, y = self._training_data(X, y)
        theta, m = np.zeros((2, len(self.classes_), X.shape[1] + 1))
        for epoch, order in enumerate(self._orders(len(y)), 1):
            self.mistakes_.append(self._epoch(X, y, order, theta, m))
            self.theta_ = m / (epoch * len(y)) if self.average else theta.copy()
            yield self

    def _orders(self, N: int) -> Iterator[Indices]:
        """The order of the examples in each epoch."""
        rng = check_random_state(self.random_state)
        for epoch in range(1, self.epochs + 1):
            yield rng.permutation(N) if self.shuffle else np.arange(N)
            report(f"Perceptron: epoch {epoch} of {self.epochs}, {self.mistakes_[-1]:,} mistakes")

    def _training_data(self, X: Data, y: Data) -> tuple[Sparse, Indices]:
        check_count("epochs", self.epochs)
        check_flags(average=self.average, shuffle=self.shuffle, offset=self.offset)
        X, y = super()._training_data(X, y)
        self.mistakes_: list[int] = []
        return as_matrix(X), y
