"""Loops over single examples, which numba compiles if it is installed.

Python is quick only if NumPy gets whole slices, and compiled code is quickest with one number at a
time. `positions` hands out whichever suits, so that one source serves both.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from importlib.util import find_spec
from typing import Any, ParamSpec, TypeAlias, TypeVar

from linclass._support.types import Floats, Indices, Sparse

Rows: TypeAlias = tuple[Indices, Indices, Floats]
P = ParamSpec("P")
R = TypeVar("R")

use_numba = find_spec("numba") is not None
_BLOCK = 5000


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Compile the function when it is first called, since importing numba takes a moment."""

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> R:
        return (_compile(function) if use_numba else function)(*arguments, **options)

    return call


def blocks(order: Indices) -> Iterator[Indices]:
    """An epoch in pieces, because Ctrl-C is heard only between calls of compiled code."""
    return (order[start : start + _BLOCK] for start in range(0, len(order), _BLOCK))


def rows_of(X: Sparse) -> Rows:
    """The arrays inside a CSR matrix. Unsigned indices spare numba a test for negative ones."""
    return X.indptr, X.indices.view(f"u{X.indices.itemsize}"), X.data


def row(X: Rows, i: int) -> tuple[Indices, Floats]:
    """Document i's words, and their values."""
    starts, words, values = X
    return words[starts[i] : starts[i + 1]], values[starts[i] : starts[i + 1]]


def positions(n: int) -> Iterable[slice]:
    """0 … n − 1: as one slice in Python, and as `range(n)` when compiled."""
    return [slice(n)]


def added_up(terms: Floats) -> float:
    """From left to right, as the compiled loop adds, so that even the rounding is the same."""
    return terms.cumsum()[-1] if len(terms) else 0.0


def dot(w: Floats, words: Indices, x: Floats) -> float:
    """w·x, for a sparse x."""
    total = 0.0
    for k in positions(len(x)):
        total += added_up(w[words[k]] * x[k])
    return total


def add(w: Floats, words: Indices, x: Floats, times: float) -> None:
    """w ← w + times·x, for a sparse x."""
    for k in positions(len(x)):
        w[words[k]] += times * x[k]


def score_labels(scores: Floats, w: Floats, words: Indices, x: Floats, scale: float) -> None:
    """Fill in Ψ, for the word weights scale × w and the rows that `rows_to_update` kept."""
    skipped = len(scores) - len(w)
    for k in range(len(w)):
        scores[skipped + k] = scale * dot(w[k], words, x) + w[k, -1]
    if skipped:
        scores[0] = -scores[1]


@cache
def _compile(function: Callable[P, R]) -> Callable[P, R]:
    return _numba().njit(cache=True, error_model="numpy")(function)


@cache
def _numba() -> Any:
    import numba.extending
    from platformdirs import user_cache_dir

    # By default the cache would be written into the installation.
    settings: Any = numba.config
    settings.CACHE_DIR = settings.CACHE_DIR or user_cache_dir("linclass")
    numba.extending.overload(positions, strict=False)(lambda n: lambda n: range(n))
    numba.extending.overload(added_up, strict=False)(lambda terms: lambda terms: terms)
    for helper in (row, dot, add, score_labels):
        numba.extending.register_jitable(forceinline=True)(helper)
    return numba
