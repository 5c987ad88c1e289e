"""What we need of CSR matrices, and SciPy lacks."""

from typing import Any, Self

import numpy as np
from scipy import sparse

from linclass._support.types import Floats, Indices, Sparse


class MarkedMatrix(sparse.csr_matrix):
    """It knows its vocabulary, so that a model can refuse another's even if the widths agree.

    The mark survives taking rows and copying, and nothing that could move a column.
    """

    _vocabulary_id: int | None = None

    def marked(self, vocabulary_id: int | None) -> Self:
        self._vocabulary_id = vocabulary_id
        return self

    def copy(self) -> Self:
        return super().copy().marked(self._vocabulary_id)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        columns = key[1] if isinstance(key, tuple) and len(key) == 2 else ...
        if columns is ... or (isinstance(columns, slice) and columns == slice(None)):
            part._vocabulary_id = self._vocabulary_id
        return part


def words_of_batch(X: Sparse, batch: Indices) -> tuple[Sparse | Floats, Indices]:
    """These rows, cut down to the columns that they use, and the numbers of those columns."""
    if len(batch) == 1:
        entries = slice(X.indptr[batch[0]], X.indptr[batch[0] + 1])
        return X.data[None, entries], X.indices[entries]
    if np.array_equal(batch, np.arange(X.shape[0])):
        return X, np.arange(X.shape[1])
    x = X[batch]
    words, columns = np.unique(x.indices, return_inverse=True)
    return sparse.csr_matrix((x.data, columns, x.indptr), shape=(len(batch), len(words))), words
