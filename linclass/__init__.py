"""Linear classifiers for text, written to be read.

A classifier is a score θ·f(x, y), and a learner is a loss, a penalty and an optimizer.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linclass import datasets, losses, optimize, penalties, textbook
    from linclass._support.reporting import show_progress
    from linclass.comparison import compare
    from linclass.features import BagOfWords
    from linclass.models import (
        NBSVM,
        Learner,
        LinearSVM,
        LogisticRegression,
        NaiveBayes,
        Perceptron,
    )
    from linclass.text import tokenize

__all__ = [
    "NBSVM",
    "BagOfWords",
    "Learner",
    "LinearSVM",
    "LogisticRegression",
    "NaiveBayes",
    "Perceptron",
    "compare",
    "datasets",
    "losses",
    "optimize",
    "penalties",
    "show_progress",
    "textbook",
    "tokenize",
]
_HOMES = {
    "BagOfWords": "features",
    "compare": "comparison",
    "show_progress": "_support.reporting",
    "tokenize": "text",
}
# Not in __all__, since they are slow to load or for few users.
_ON_TOP = ["display", "exercises", "homework", "plots", "pretrained", "quiz", "widgets"]
sys.modules["linclass._reporting"] = sys.modules[__name__]  # where old pickles look for a name


def __getattr__(name: str) -> object:
    """Import a name when it is first used, so that `linclass --help` need not load scikit-learn."""
    if name not in [*__all__, *_HOMES.values(), "models", *_ON_TOP]:
        raise AttributeError(f"module 'linclass' has no attribute {name!r}")
    home = _HOMES.get(name, "models" if name[0].isupper() else name)
    module = import_module(f"linclass.{home}")
    return module if home == name else getattr(module, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
