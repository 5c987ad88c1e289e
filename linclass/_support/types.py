"""Names for the kinds of array that the package passes around."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Sparse: TypeAlias = sparse.csr_matrix
# What users pass for X and y: lists, arrays, data frames, sparse matrices.
Data: TypeAlias = Any
