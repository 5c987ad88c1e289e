"""Stochastic descent's loop over the examples, for the losses of the book's three learners."""

import math

import numpy as np

from linclass import losses
from linclass._compiled import Rows, add, compiled, dot, row
from linclass._types import Floats, Indices

# The head start that each loss gives the wrong labels in its argmax; None for a softmax.
MARGINS: dict[losses.LossFunction, float | None] = {
    losses.perceptron: 0.0,
    losses.hinge: 1.0,
    losses.logistic: None,
}


@compiled
def descend(
    X: Rows,
    y: Indices,
    order: Indices,
    rates: Floats,
    margin: float | None,
    lam: float,
    one: float,
    w: Floats,
    scale: float,
    offsets: Floats,
) -> tuple[int, float]:
    """Update the offsets, and the weights scale × w. Returns the steps taken and the new scale.

    `lam` is one example's share of λ, and `one` is the offset's feature: 1, or else 0.
    If `w` has a single row, a second label's weights are its opposite.
    """
    K = max(len(w), 2)
    scores, slope = np.zeros(K), np.zeros(K)
    for step, i in enumerate(order):
        words, x = row(X, i)
        for label in range(len(w)):
            scores[label] = scale * dot(w[label], words, x) + offsets[label]
        if len(w) == 1:
            scores[1] = -scores[0]
        if not math.isfinite(scores.sum()):
            return step, scale
        if margin is None:
            highest = scores.max()
            for label in range(K):
                slope[label] = math.exp(scores[label] - highest)
            slope /= slope.sum()
        else:
            for label in range(K):
                scores[label] += margin * (label != y[i])
            slope[:] = 0
            slope[scores.argmax()] = 1
        slope[y[i]] -= 1
        scale *= 1 - rates[step] * lam
        if not 1e-9 < abs(scale) < 1e9:
            w *= scale
            scale = 1.0
        for label in range(len(w)):
            if slope[label] != 0:
                add(w[label], words, x, -rates[step] / scale * slope[label])
                offsets[label] -= rates[step] * slope[label] * one
    return len(order), scale
