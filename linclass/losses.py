"""Losses, each a function of the scores alone.

Every loss takes `scores`, an (N, K) array of Ψ(x, y′), and `y`, the column of each example's
true label. It returns the N values ℓ and the (N, K) slopes ∂ℓ/∂Ψ. The chain rule does the rest:
∂ℓ/∂θ is the sum of ∂ℓ/∂Ψ(x, y′) · f(x, y′) over the labels. `Learner` takes any such function.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.special import log_softmax

from linclass._support.types import Floats, Indices

__all__ = [
    "LossValues",
    "hinge",
    "logistic",
    "naive_bayes",
    "perceptron",
    "squared_hinge",
    "zero_one",
]


class LossValues(NamedTuple):
    """Each example's loss, and its (sub)gradient in the scores if descent can use one."""

    value: Floats
    slope: Floats | None = None


LossFunction: TypeAlias = Callable[[Floats, Indices], tuple[Floats, Floats | None]]


def naive_bayes(scores: Floats, y: Indices) -> LossValues:
    """ℓ = −Ψ(x, y), which is −log p(x, y) when the weights are log probabilities."""
    return LossValues(-scores[np.arange(len(y)), y])


def zero_one(scores: Floats, y: Indices) -> LossValues:
    """ℓ = 1 if the prediction is wrong, and 0 if it is right."""
    return LossValues((scores.argmax(axis=1) != y).astype(float))


def perceptron(scores: Floats, y: Indices) -> LossValues:
    """ℓ = the highest score − Ψ(x, y)."""
    return _shortfall(scores, y, scores.argmax(axis=1), margin=0)


def hinge(scores: Floats, y: Indices) -> LossValues:
    """ℓ = max(0, 1 − [Ψ(x, y) − the highest score of another label])."""
    handicapped = scores + 1
    handicapped[np.arange(len(y)), y] = scores[np.arange(len(y)), y]
    return _shortfall(scores, y, handicapped.argmax(axis=1), margin=1)


def squared_hinge(scores: Floats, y: Indices) -> LossValues:
    """ℓ = the hinge loss, squared."""
    value, slope = hinge(scores, y)
    assert slope is not None
    return LossValues(value**2, np.where(slope == 0, 0, np.copysign(2 * value[:, None], slope)))


def logistic(scores: Floats, y: Indices) -> LossValues:
    """ℓ = −Ψ(x, y) + log Σ exp Ψ(x, y′) = −log p(y | x)."""
    rows = np.arange(len(y))
    log_p = log_softmax(_some_finite(scores), axis=1)
    slope = np.exp(log_p)  # expected ...
    slope[rows, y] -= 1  # ... minus observed
    return LossValues(0 - log_p[rows, y], slope)


def _shortfall(scores: Floats, y: Indices, winner: Indices, margin: float) -> LossValues:
    """How far the true label is from leading `winner` by `margin`; zero where it is the winner."""
    value, slope = np.zeros(len(y)), np.zeros(scores.shape)
    lost = np.flatnonzero(winner != y)
    true, rival = (lost, np.asarray(y)[lost]), (lost, winner[lost])
    value[lost] = margin + _some_finite(scores)[rival] - scores[true]
    slope[rival], slope[true] = 1, -1
    return LossValues(value, slope)


def _some_finite(scores: Floats) -> Floats:
    """The scores, unless a row is all −∞ and its differences are undefined."""
    if scores.size and scores.min() == -np.inf:
        impossible = np.flatnonzero(np.isneginf(scores).all(axis=1))
        if len(impossible):
            raise ValueError(
                f"Every label scores −∞ on document {impossible[0]}, so they cannot be compared. "
                "Naive Bayes does this when α = 0 and each label lacks one of the document's "
                "words. Smooth with alpha > 0."
            )
    return scores
