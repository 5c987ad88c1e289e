"""Under L2, the words that occur in one document alone can share a single weight.

Each of them has the gradient λθⱼ + slope·xⱼ, with that document's slope. So at the minimum their
weights are in proportion to their values xⱼ, and only their common multiple has to be found.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from linclass import _fast
from linclass._support.types import Floats, Sparse
from linclass.optimize.objective import Objective
from linclass.optimize.progress import Optimizer, Result
from linclass.penalties import L2


def on_merged_words(optimizer: Optimizer) -> Optimizer:
    """The optimizer, run with one column for all the words that only one given document has."""

    def minimize(objective: Objective, *, start: Floats | None = None, **options: Any) -> Result:
        if not (_fast.enabled and isinstance(objective.penalty, L2) and objective.penalty.lam > 0):
            return optimizer(objective, start=start, **options)
        by_word = objective.X.tocsc()
        merge = _merging(by_word)
        by_word = by_word @ merge[:-1, :-1]
        start = None if start is None else start @ merge
        result = optimizer(objective.with_features(by_word), start=start, **options)
        return replace(result, theta=np.ascontiguousarray(result.theta @ merge.T))

    return minimize


def _merging(by_word: Sparse) -> Sparse:
    """A row for each column of θ, and columns of length 1, so that the penalty does not change."""
    single = np.append(np.diff(by_word.indptr) == 1, False)
    entries = by_word.indptr[single]
    _, owner = np.unique(by_word.indices[entries], return_inverse=True)
    x = by_word.data[entries]
    length = np.zeros(owner.max(initial=-1) + 1)
    np.hypot.at(length, owner, x)
    column, value = len(length) + np.cumsum(~single) - 1, np.ones(len(single))
    column[single], value[single] = owner, x / length[owner]
    return sparse.csc_matrix((value, (np.arange(len(single)), column)))
