"""Figures that turn scores into probabilities."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import expit
from traitlets import Float, Int, Unicode, validate

from linclass._support.checks import as_matrix, check_option
from linclass._support.types import Data
from linclass.datasets import Corpus
from linclass.features import BagOfWords
from linclass.models import LinearClassifier
from linclass.widgets._checks import check_corpus, check_kind, check_limit, check_model, two_labels
from linclass.widgets._figure import Figure, Numbers, describe_labels, rounded


class Softmax(Figure):
    """Scores to move and to scale, followed through exp and the sum to the loss and its gradient.

    Args:
        scores: Each label's score, for 2 to 20 labels, from −80 to 80.
        truth: The true label; by default the first.

    Controls: `scores` (a list), `factor`, which multiplies them, and `truth` (as a string).

    >>> Softmax({"English": 2, "French": 1, "Spanish": -1}).scores
    [2.0, 1.0, -1.0]
    """

    scores = Numbers().tag(sync=True)
    factor = Float(min=0).tag(sync=True)
    truth = Unicode().tag(sync=True)

    def __init__(self, scores: Mapping[Any, float], truth: Any = None) -> None:
        check_kind("scores", scores, Mapping, "a dict such as {'English': 2, 'French': 1}")
        check_limit(len(scores), 20, "labels", "Keep the highest scores.")
        if len(scores) < 2:
            raise ValueError(f"The softmax needs two scores or more, but got {len(scores)}.")
        values = list(scores.values())
        if not np.abs(values).max() <= 80:
            raise ValueError(
                "The scores must be from −80 to 80, or exp overflows when they are scaled. "
                "Subtract the highest from them all, which changes no probability."
            )
        data = describe_labels(list(scores)) | {"reach": max(5, int(np.abs(values).max() + 1))}
        truth = next(iter(scores)) if truth is None else truth
        super().__init__("softmax", data, scores=values, factor=1, truth=str(truth))

    @validate("truth")
    def _known_label(self, proposal: Any) -> str:
        check_option("truth", proposal["value"], self._data["labels"])
        return proposal["value"]


class Sigmoid(Figure):
    """The curve σ(wx + b) to bend and to slide, alone or over data to fit by hand.

    Args:
        x: One feature's value in each of up to 100,000 documents.
        y: Their labels, of two kinds. The curve is the probability of the second.
        name: The feature's name.

    Controls: `weight`, `offset`, and `x`, the value that the equation shows.

    >>> Sigmoid().weight
    1.0
    """

    weight = Float().tag(sync=True)
    offset = Float().tag(sync=True)
    x = Float().tag(sync=True)

    def __init__(self, x: Data = None, y: Data = None, name: str = "x") -> None:
        data: dict[str, Any] = {"label": "positive", "groups": [], "values": [], "signs": []}
        low, high = -6.0, 6.0
        if x is not None or y is not None:
            data = _one_feature(x, y)
            low, high = np.percentile(data["values"], [0.5, 99.5])
        unit = float(10 ** np.floor(np.log10((high - low or 1) / 3)))
        first_tick, last_tick = np.floor(low / unit), np.floor(high / unit)
        if x is not None:
            last_tick += 1  # so that the axis goes past the data
        low, high = unit * first_tick, unit * last_tick
        start = float(np.clip(0, low, high))  # data far from 0 need a large offset
        max_offset = float(4 + 4 * abs(start) / unit)
        data |= {
            "name": name,
            "offsets": {"min": -max_offset, "max": max_offset, "step": 0.05},
            "domain": [float(low), float(high)],
            "features": {"min": float(low), "max": float(high), "step": unit / 10},
            "weights": {"min": -4 / unit, "max": 4 / unit, "step": 0.05 / unit},
        }
        super().__init__("sigmoid", data, weight=1 / unit, offset=0 - start / unit, x=start + unit)


def _one_feature(x: Data, y: Data) -> dict[str, Any]:
    if x is None or y is None:
        raise ValueError("Give both the feature's values x and the labels y, or neither.")
    column = as_matrix(np.reshape(x, (-1, 1)) if np.ndim(x) == 1 else x)
    if column.shape[1] != 1:
        raise ValueError(f"The figure takes one feature, but x has {column.shape[1]}.")
    check_limit(column.shape[0], 100_000, "documents", "Take a sample.")
    values = column.toarray().ravel()
    labels, indices = two_labels(y, len(values))
    # Cut by value, so that equal values stay in one group.
    group = np.searchsorted(np.quantile(values, np.arange(1, 10) / 10), values)
    groups = [[values[group == g].mean(), indices[group == g].mean()] for g in np.unique(group)]
    named = describe_labels(labels.tolist())
    return {
        "label": named["labels"][1],
        "color": named["colors"][1],
        "groups": rounded(groups),
        "values": rounded(values),
        "signs": (2 * indices - 1).tolist(),
    }


def _title(text: str) -> str:
    line = text.strip().partition("\n")[0]
    return line if len(line) <= 120 else f"{line[:120]}…"


class SoftmaxOrRest(Figure):
    """The probabilities of a softmax classifier beside those of one-vs-rest, for each document.

    Args:
        together: A `LogisticRegression` fitted on all the labels.
        alone: For each of its labels in turn, one fitted on "is it this label?".
        bow: The `BagOfWords` that made their training data.
        corpus: Up to 10,000 documents. The figure shows the first line of each.

    Control: `place` (from 1), among the documents in order of their one-vs-rest total.
    """

    place = Int(1, min=1).tag(sync=True)

    def __init__(
        self,
        together: LinearClassifier,
        alone: Sequence[LinearClassifier],
        bow: BagOfWords,
        corpus: Corpus,
    ) -> None:
        check_kind("alone", alone, Sequence, "a list of classifiers, one for each label")
        for model in [together, *alone]:
            check_model(model, bow)
        check_corpus("corpus", corpus)
        check_limit(len(corpus), 10_000, "documents", "Take a sample.")
        labels = together.classes_.tolist()
        is_binary = [model.classes_.tolist() in ([0, 1], [-1, 1]) for model in alone]
        if len(is_binary) != len(labels) or not all(is_binary):
            raise ValueError(
                f"alone must hold a classifier for each of {labels}, fitted on the labels True "
                "(it is this one) and False."
            )
        X = bow.transform(corpus.texts)
        scores = together.scores(X)
        leads = np.column_stack([model.decision_function(X) for model in alone])
        documents = [
            {
                "title": _title(corpus.texts[i]),
                "label": str(corpus.labels[i]),
                "together": rounded(scores[i]),
                "alone": rounded(leads[i]),
            }
            for i in np.argsort(expit(leads).sum(axis=1), kind="stable")
        ]
        data = describe_labels(labels) | {"documents": documents}
        super().__init__("softmax_or_rest", data, place=len(documents))
