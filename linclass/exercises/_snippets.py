"""The data. On the website, where this module's imports are missing, a generated one stands in."""

from linclass import datasets
from linclass.text import tokenize

Tokenized = list[tuple[list[str], str]]


def load() -> list[Tokenized]:
    """The training and development snippets, each as its tokens and its label."""
    return [
        [(tokenize(text), str(y)) for text, y in zip(part.texts, part.labels, strict=True)]
        for part in datasets.load("snippets").split()[:2]
    ]
