"""The perceptron's epoch: compiled if numba is there, and averaging at the cost of the updates."""

from typing import Any

import numpy as np

from linclass._fast import compiling
from linclass._fast.compiling import Rows, add, blocks, compiled, row, rows_of, score_labels
from linclass._fast.two_labels import rows_to_update
from linclass._support.types import Floats, Indices, Sparse


def perceptron_epoch(
    model: Any, X: Sparse, y: Indices, order: Indices, theta: Floats, m: Floats
) -> Any:
    """m gains θ at each step. So it gains an update once for each step that is left."""
    if not (compiling.use_numba or model.average):
        return NotImplemented  # in Python, the taught loop is as quick as any
    rows, one, left, mistakes = rows_of(X), float(model.offset), len(order), 0
    with rows_to_update(theta) as w, rows_to_update(m if model.average else m[:0]) as total:
        if model.average:
            total += left * w
        for block in blocks(order):
            mistakes += _learn(rows, y, block, w, total, left, one)
            left -= len(block)
    return mistakes


@compiled
def _learn(X: Rows, y: Indices, order: Indices, w: Floats, m: Floats, left: int, one: float) -> int:
    """Update w, and m unless it is empty. `one` is the offset's feature: 1, or else 0."""
    mistakes, scores = 0, np.zeros(max(len(w), 2))
    skipped = len(scores) - len(w)
    for i in order:
        words, x = row(X, i)
        score_labels(scores, w, words, x, 1.0)
        y_hat = scores.argmax()
        if y_hat != y[i]:
            mistakes += 1
            for k, sign in (int(y[i]) - skipped, 1), (int(y_hat) - skipped, -1):
                if k >= 0:
                    add(w[k], words, x, sign)
                    w[k, -1] += sign * one
                if k >= 0 and len(m):
                    add(m[k], words, x, left * sign)
                    m[k, -1] += left * sign * one
        left -= 1
    return mistakes
