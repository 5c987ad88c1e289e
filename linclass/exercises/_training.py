"""Each function here trains on the snippets with a reader's function, and reports the result."""

import math
from collections import Counter

from linclass import textbook
from linclass.exercises import _snippets
from linclass.exercises._judging import Function
from linclass.textbook import OFFSET, Examples, Vector, add, feature_function

LABELS = ["negative", "positive"]
_ETA, _ADAGRAD_ETA = 0.02, 0.1  # as in chapters 6 and 8
_SHRINK_EVERY, _THRESHOLD = 500, 0.005
_ROUGH = "\nThat is one epoch, with nothing tuned, so do not judge the method by it."


def with_counts(count_words: Function) -> str:
    train, dev = _examples(count_words)
    theta = textbook.naive_bayes(train, LABELS, alpha=1)
    how = f"Naive Bayes learned from your counts of {len(train):,} snippets."
    return _report(how, dev, theta)


def with_score(label_score: Function) -> str:
    train, dev = _examples()
    theta: Vector = {}
    for x, y in train:
        scores = [label_score(x, label, theta) for label in LABELS]
        y_hat = LABELS[scores.index(max(scores))]
        if y_hat != y:
            add(theta, feature_function(x, y))
            add(theta, feature_function(x, y_hat), times=-1)
    how = f"A perceptron used your scores to learn from {len(train):,} snippets."
    return _report(how, dev, theta) + _ROUGH


def with_weight(word_weight: Function) -> str:
    train, dev = _examples()
    counts: Vector = {}
    for x, y in train:
        add(counts, feature_function(x, y))
    words = {word for _, word in counts} - {OFFSET}
    theta: Vector = {}
    for y in LABELS:
        total = sum(counts.get((y, word), 0) for word in words)
        for word in words:
            theta[y, word] = word_weight(counts.get((y, word), 0), total, len(words), 1)
        theta[y, OFFSET] = math.log(counts[y, OFFSET] / len(train))
    how = f"Your function turned the counts of {len(train):,} snippets into weights, with α = 1."
    return _report(how, dev, theta)


def with_perceptron(train_perceptron: Function) -> str:
    train, dev = _examples()
    theta = train_perceptron(train, LABELS, 3)
    how = f"Your perceptron learned from {len(train):,} snippets, for 3 epochs."
    return _report(how, dev, theta)


def with_gradient(gradient: Function) -> str:
    train, dev = _examples()
    theta = textbook.subgradient_descent(train, LABELS, gradient, _ETA, epochs=1)
    how = f"Your function gave a step for each of {len(train):,} snippets, with η = {_ETA}."
    return _report(how, dev, theta) + _ROUGH


def with_shrinking(shrink_weights: Function) -> str:
    train, dev = _examples()
    theta: Vector = {}
    for start in range(0, len(train), _SHRINK_EVERY):
        for x, y in train[start : start + _SHRINK_EVERY]:
            add(theta, textbook.logistic_gradient(x, y, LABELS, theta), times=-_ETA)
        shrink_weights(theta, _THRESHOLD)
    words = {word for x, _ in train for word in x}
    kept = {word for (_, word), weight in theta.items() if weight != 0} & words
    how = (
        f"Logistic regression learned from {len(train):,} snippets, and your function shrank the "
        f"weights by {_THRESHOLD} after every {_SHRINK_EVERY}.\n"
        f"Of {len(words):,} words, {len(kept):,} still have a weight."
    )
    return _report(how, dev, theta) + _ROUGH


def with_adagrad(adagrad_step: Function) -> str:
    train, dev = _examples()
    theta: Vector = {}
    squares: Vector = {}
    for x, y in train:
        adagrad_step(theta, squares, textbook.logistic_gradient(x, y, LABELS, theta), _ADAGRAD_ETA)
    how = f"Your function took a step for each of {len(train):,} snippets, with η = {_ADAGRAD_ETA}."
    return _report(how, dev, theta) + _ROUGH


def _examples(count_words: Function = Counter) -> list[Examples]:
    return [[(count_words(tokens), y) for tokens, y in part] for part in _snippets.load()]


def _report(how: str, dev: Examples, theta: Vector) -> str:
    right = sum(textbook.predict(x, LABELS, theta) == y for x, y in dev)
    return f"{how}\nAccuracy on {len(dev):,} development snippets: {right / len(dev):.1%}"
