"""Checks on what a figure is given. Its limits keep a page light and its controls quick."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from linclass._support.checks import as_matrix, as_texts, encode_labels
from linclass._support.types import Data, Floats, Indices
from linclass.datasets import Corpus
from linclass.features import BagOfWords
from linclass.models import LinearClassifier


def check_limit(count: int, limit: int, what: str, advice: str) -> None:
    if count > limit:
        raise ValueError(f"The figure takes up to {limit:,} {what}, but got {count:,}. {advice}")


def check_kind(name: str, value: object, kind: type, example: str) -> None:
    if not isinstance(value, kind):
        package = type(value).__module__.partition(".")[0].replace("builtins", "Python")
        message = f"{name} must be {example}, but got {package}'s {type(value).__name__}."
        if isinstance(value, Pipeline):
            message += " Pass its steps, as in pipeline[-1], pipeline[0]."
        raise TypeError(message)


def check_corpus(name: str, corpus: Corpus) -> None:
    check_kind(name, corpus, Corpus, "a datasets.Corpus(texts, labels)")
    if not as_texts(corpus.texts):
        raise ValueError(f"{name} has no documents.")


def check_model(model: LinearClassifier, bow: BagOfWords) -> None:
    """The model is fitted, on this vocabulary, and its weights can be drawn."""
    check_kind("model", model, LinearClassifier, "a fitted classifier of linclass")
    check_kind("bow", bow, BagOfWords, "the BagOfWords that made the training data")
    model.scores(bow.transform([""]))
    if not np.isfinite(model.theta_).all():
        raise ValueError("An infinite weight cannot be drawn. Smooth naive Bayes with alpha > 0.")


def two_labels(y: Data, n: int) -> tuple[NDArray[Any], Indices]:
    labels, indices = encode_labels(y, n)
    if len(labels) != 2:
        raise ValueError(f"The figure needs two labels, but got {len(labels)}. Keep two of them.")
    return labels, indices


def two_features(X: Data, names: Sequence[str]) -> Floats:
    matrix = as_matrix(X)
    if matrix.shape[1] != 2:
        raise ValueError(
            f"A plane has room for 2 features, but X has {matrix.shape[1]}. "
            "Choose two columns, as in X[:, [3, 7]]."
        )
    if len(as_texts(names)) != 2:
        raise ValueError(f"names must name the 2 features, but has {len(names)}.")
    return matrix.toarray()
