"""Checks on what users pass in. Each error says what was given and what was needed."""

import math
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, check_array, column_or_1d

from linclass._support.types import Data, Indices, Sparse


def check_option(name: str, value: object, options: Collection[object]) -> None:
    if value not in list(options):
        choices = ", ".join(map(repr, options))
        raise ValueError(f"{name}={value!r} is not an option. Use one of {choices}.")


def check_flags(**flags: object) -> None:
    for name, value in flags.items():
        check_option(name, value, [True, False])


def check_non_negative(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
        raise ValueError(f"{name} must be a finite number that is not negative, but is {value!r}.")


def check_count(name: str, value: object) -> None:
    if not (isinstance(value, Integral) and int(value) >= 1):
        raise ValueError(f"{name} must be a whole number, 1 or more, but is {value!r}.")


def check_function(name: str, value: object, example: str) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be a function, such as {example}, but is {value!r}.")


def as_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes):
        raise TypeError("Got one string where a list of texts is needed. Write [text].")
    if not isinstance(texts, Iterable) or isinstance(texts, Mapping) or _is_table(texts):
        raise TypeError(
            f"Got a {type(texts).__name__} where a list of texts is needed. "
            "Pass the texts alone, as in corpus.texts or table['text']."
        )
    texts = list(texts)
    for position, text in enumerate(texts):
        if _is_missing(text):
            raise ValueError(f"The text at position {position} is missing ({text!r}).")
        if not isinstance(text, str):
            raise TypeError(
                f"The text at position {position} is of type {type(text).__name__}, not a string."
            )
    return texts


def as_numbers(X: Data) -> Sparse:
    """X as a CSR matrix of finite numbers with no stored zero. Products with it need no more."""
    if isinstance(X, str) or _holds_text(X):
        raise TypeError(
            "Got text where a matrix of numbers is needed. "
            "Turn a list of texts into one with BagOfWords first."
        )
    X = check_array(X, accept_sparse="csr", dtype=[np.float64, np.int64], input_name="X")
    X = X if isinstance(X, sparse.csr_matrix) else sparse.csr_matrix(X)
    if not X.data.all():
        X = X.copy()
        X.eliminate_zeros()  # a stored 0 times a weight of −∞ would be NaN
    return X


def as_matrix(X: Data) -> Sparse:
    """The same, of floats, and with each row's words in order and stored once."""
    X = as_numbers(X)
    if not X.has_canonical_format:
        X = X.copy()
        X.sum_duplicates()
        X.eliminate_zeros()
    return X.astype(float, copy=False)


def encode_labels(y: Data, n_documents: int) -> tuple[NDArray[Any], Indices]:
    """The sorted labels, and the position of each document's label among them."""
    if y is None:
        raise ValueError("Training requires y to be passed, but the target y is None.")
    if isinstance(y, str):
        raise TypeError("Got one string where a list of labels is needed, one for each document.")
    given = np.asarray(y, dtype=object)  # before NumPy turns NaN or 1 into a string
    kinds = set(map(type, given.ravel()))
    if given.shape == (n_documents,) and kinds <= {str, np.str_}:
        number = {name: k for k, name in enumerate(sorted(set(given)))}
        if len(number) > 1 and "" not in number:  # the usual case, which needs no more checks
            dtype = np.asarray(y).dtype if hasattr(y, "dtype") else None
            return np.array(list(number), dtype), np.fromiter(map(number.get, given), np.intp)
    given = given.ravel()
    if kinds != {int}:  # whole numbers cannot be missing, and the search is slow
        _require_present(given)
    is_string = {issubclass(kind, str) for kind in kinds}
    if len(is_string) > 1:
        raise TypeError("The labels mix strings and numbers. Use one kind for all of them.")
    y = np.asarray(y)  # scikit-learn would turn pandas' integers and booleans into floats
    if y.dtype == object and not any(is_string):
        y = np.array(y.tolist())
    y = column_or_1d(y, warn=True)
    assert_all_finite(y, input_name="y")
    if len(y) != n_documents:
        raise ValueError(f"Got {n_documents} documents but {len(y)} labels. Each needs one label.")
    check_classification_targets(y)
    classes, indices = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError(f"Every label is {given[0]!r}: that is one class, and two are needed.")
    return classes, indices


def _require_present(labels: Iterable[object]) -> None:
    for position, label in enumerate(labels):
        if _is_missing(label) or label == "":
            raise ValueError(f"The label at position {position} is missing (None, NaN or empty).")


def _is_missing(value: object) -> bool:
    # By name, so that the core need not import pandas to know its NA.
    return value is None or type(value).__name__ == "NAType" or _is_nan(value)


def _is_nan(value: object) -> bool:
    return isinstance(value, Real) and math.isnan(value)


def _is_table(value: object) -> bool:
    return getattr(value, "ndim", 1) > 1


def _holds_text(X: Data) -> bool:
    return isinstance(X, Collection) and not _is_table(X) and isinstance(next(iter(X), 0), str)
