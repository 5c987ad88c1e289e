"""Figures of vectors and weights small enough to see whole."""

from collections.abc import Iterable

from traitlets import Bool, Enum, Int, Unicode

from linclass._support.checks import as_texts
from linclass.features import _WEIGHTINGS
from linclass.text import tokenize
from linclass.textbook import OFFSET, Vector
from linclass.widgets._checks import check_kind, check_limit
from linclass.widgets._figure import Figure, Numbers, describe_labels


class WordVectors(Figure):
    """Sentences as tokens, one-hot rows and a vector under each weighting.

    Controls: `text` (a document a line), `document` (from 1), `weighting`, `idf`, `normalize`
    and `bigrams`.

    >>> WordVectors(["Time flies", "Fruit flies"]).text.splitlines()
    ['Time flies', 'Fruit flies']
    """

    text = Unicode().tag(sync=True)
    document = Int(1, min=1).tag(sync=True)
    weighting = Enum(list(_WEIGHTINGS), "count").tag(sync=True)
    idf = Bool().tag(sync=True)
    normalize = Bool().tag(sync=True)
    bigrams = Bool().tag(sync=True)

    def __init__(self, texts: Iterable[str], *, weighting: str = "count") -> None:
        text = "\n".join(" ".join(text.split()) for text in as_texts(texts))
        switches = {"idf": False, "normalize": False, "bigrams": False}
        super().__init__("word_vectors", {}, text=text, document=1, weighting=weighting, **switches)


class WeightEditor(Figure):
    """Weights to edit, beside f(x, y), the scores and the winner for a typed text.

    Args:
        theta: Up to 200 weights, keyed by (label, word) as in `linclass.textbook`.
        text: The text to begin with.
        words: The vocabulary, in order. Any other word of `theta` is added after these.

    Controls: `text`, and `weights`, which has a row for each label and the offset last.

    >>> WeightEditor({("English", "con"): 1, ("Spanish", "con"): 2}, "con").weights
    [[1.0, 0.0], [2.0, 0.0]]
    """

    text = Unicode().tag(sync=True)
    weights = Numbers().tag(sync=True)

    def __init__(self, theta: Vector, text: str = "", *, words: Iterable[str] = ()) -> None:
        check_kind("theta", theta, dict, "a dict such as {('English', 'bicycle'): 1}")
        if not all(isinstance(key, tuple) and len(key) == 2 for key in theta):
            raise TypeError("Each key of theta must be a pair, such as ('English', 'bicycle').")
        labels = sorted({label for label, _ in theta})  # type: ignore[type-var]
        if len(labels) < 2:
            raise ValueError("theta must name two labels or more. A weight of 0 will do for one.")
        named = dict.fromkeys([*as_texts(words), *(word for _, word in theta)])
        words = [word for word in named if word != OFFSET]
        check_limit(len(labels) * (len(words) + 1), 200, "weights", "For more, use LiveClassifier.")
        for word in words:
            if tokenize(word) != [word]:
                raise ValueError(f"No text can contain {word!r}: its tokens are {tokenize(word)}.")
        weights = [[theta.get((y, word), 0) for word in [*words, OFFSET]] for y in labels]
        data = describe_labels(labels) | {"words": words}
        super().__init__("weight_editor", data, text=text, weights=weights)
