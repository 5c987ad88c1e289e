"""Chapters 1 to 3: counts, scores and smoothing."""

import math
from collections import Counter
from functools import partial

from linclass import textbook
from linclass.exercises import _training
from linclass.exercises._judging import Function, Task
from linclass.exercises._tasks.shared import ABSENT_WEIGHT, WRONG_FEATURES
from linclass.textbook import OFFSET, Document, Label, Vector, feature_function


def _miscount(tokens: list[str], count: Function) -> dict[str, int]:
    return {word: count(n) for word, n in Counter(tokens).items()}


COUNT_WORDS = Task(
    right=Counter,
    cases=[
        {"tokens": ["time", "flies"]},
        {"tokens": ["very", ",", "very", ",", "very", "dull"]},
        {"tokens": []},
    ],
    mistakes={
        partial(_miscount, count=lambda n: 1): (
            "Every word has the count 1, however often it occurs. Add to the count that it has."
        ),
        partial(_miscount, count=lambda n: n - 1): (
            "Every count is 1 too small. The first occurrence of a word counts too."
        ),
        partial(_miscount, count=lambda n: n + 1): (
            "Every count is 1 too large. A word that has not been seen yet has the count 0."
        ),
        lambda tokens: Counter(tokens[:1]) or None: (
            "Only the first token is counted. Is the return inside the loop?"
        ),
    },
    errors={KeyError: "At a word's first occurrence it is not in x yet. Try x.get(token, 0)."},
    train=_training.with_counts,
)


def _score(
    x: Document,
    y: Label,
    theta: Vector,
    features: Function = feature_function,
    absent: float = 0,
    term: Function = lambda weight, value: weight * value,
    total: Function = sum,
) -> float:
    return total([term(theta.get(key, absent), value) for key, value in features(x, y).items()])


_THETA = {("pos", "fun"): 2, ("pos", "dull"): -3, ("neg", "dull"): 4, ("pos", OFFSET): 0.5}
LABEL_SCORE = Task(
    right=textbook.compute_score,
    cases=[
        {"x": {"fun": 1}, "y": "pos", "theta": _THETA},
        {"x": {"fun": 3, "dull": 1}, "y": "pos", "theta": _THETA},
        {"x": {"plot": 1, "dull": 2}, "y": "neg", "theta": _THETA},
    ],
    mistakes={
        **{partial(_score, features=wrong): hint for wrong, hint in WRONG_FEATURES.items()},
        partial(_score, absent=1): "A weight that is not in theta is 0, not 1.",
        partial(_score, term=lambda weight, value: weight + value): (
            "A weight is added to its feature's value. It should be multiplied by it."
        ),
        partial(_score, term=lambda weight, value: value): (
            "This adds up the features' values, and never uses their weights."
        ),
        partial(_score, total=lambda terms: terms[-1]): (
            "Only the last feature counts, because each replaces the score. Add to the score."
        ),
        partial(_score, total=lambda terms: terms[0]): (
            "Only the first feature counts. Is the return inside the loop?"
        ),
    },
    errors={KeyError: ABSENT_WEIGHT},
    train=_training.with_score,
)


def _weight(
    count: float,
    total: float,
    V: int,
    alpha: float,
    added: Function = lambda V, alpha: (alpha, alpha * V),
    log: Function = math.log,
) -> float:
    above, below = added(V, alpha)
    return log((count + above) / (total + below))


WORD_WEIGHT = Task(
    right=_weight,
    cases=[
        {"count": 2, "total": 7, "V": 5, "alpha": 1},
        {"count": 0, "total": 7, "V": 5, "alpha": 1},
        {"count": 3, "total": 10, "V": 8, "alpha": 0.5},
    ],
    mistakes={
        partial(_weight, added=lambda V, alpha: (alpha, 0)): (
            "The denominator has no pseudo-counts, so the probabilities add up to more than 1."
        ),
        partial(_weight, added=lambda V, alpha: (alpha, alpha)): (
            "The denominator has one pseudo-count, but every word of the vocabulary got one."
        ),
        partial(_weight, added=lambda V, alpha: (alpha, V)): (
            "The denominator grows by V, which is right only if alpha is 1."
        ),
        partial(_weight, added=lambda V, alpha: (1, V)): (
            "This is add-one smoothing. The pseudo-count should be alpha."
        ),
        partial(_weight, log=lambda p: p): "That is the probability. The weight is its logarithm.",
        partial(_weight, log=lambda p: -math.log(p)): (
            "The sign is wrong. The logarithm of a probability is never positive."
        ),
        partial(_weight, log=math.log2): "Use the natural logarithm, not the one to base 2.",
        partial(_weight, log=math.log10): "Use the natural logarithm, not the one to base 10.",
        lambda count, total, V, alpha: math.log(count + alpha / total + alpha * V): (
            "Division comes before addition, so the numerator and the denominator need brackets."
        ),
    },
    errors={ValueError: "0 has no logarithm. The pseudo-count must keep the numerator above it."},
    train=_training.with_weight,
)
