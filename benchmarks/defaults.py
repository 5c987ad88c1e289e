"""Speed as a student has it: with no numba, and with default settings on both sides.

Run `python benchmarks/defaults.py`. docs/benchmarks.md has the method.
"""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
from measuring import finished, print_heading, print_row
from sklearn import linear_model, naive_bayes, svm
from sklearn.feature_extraction.text import CountVectorizer
from speed import PATHS, Task, epochs, in_turns, report

from linclass import (
    BagOfWords,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    Perceptron,
    datasets,
    tokenize,
)
from linclass._fast import compiling
from linclass._support.types import Sparse


class TenLines:
    """The perceptron as a student might write it."""

    def fit(self, X: Sparse, labels: list[str]) -> "TenLines":
        self.classes, y = np.unique(labels, return_inverse=True)
        W, b = np.zeros((len(self.classes), X.shape[1])), np.zeros(len(self.classes))
        rng = np.random.RandomState(0)
        for _ in range(10):
            for i in rng.permutation(len(y)):
                row = slice(X.indptr[i], X.indptr[i + 1])
                words, x = X.indices[row], X.data[row]
                guess = (W[:, words] @ x + b).argmax()
                if guess != y[i]:
                    W[y[i], words] += x
                    W[guess, words] -= x
                    b[y[i]], b[guess] = b[y[i]] + 1, b[guess] - 1
        self.W, self.b = W, b
        return self

    def score(self, X: Sparse, labels: list[str]) -> float:
        return float(np.mean(self.classes[(X @ self.W.T + self.b).argmax(axis=1)] == labels))


def make_task(name: str, corpus: datasets.Corpus, vectorizer: Any) -> Task:
    train, dev, _ = corpus.split()
    X = vectorizer.fit_transform(train.texts)
    return Task(name, X, train.labels, vectorizer.transform(dev.texts), dev.labels)


def race(task: Task, work: str, ours: Any, theirs: Any) -> None:
    fits = (partial(model.fit, task.X, task.y) for model in (ours, theirs))
    runs = in_turns(*(partial(finished, fit, task.accuracy) for fit in fits))
    report(f"{work}, {task.name}", runs[0], runs[1], type(theirs).__name__)


def with_many_labels(K: int = 120, each: int = 36) -> datasets.Corpus:
    """Snippets, each labelled with one of K common words that it has, and that word cut out."""
    documents = [tokenize(text) for text in datasets.load("snippets").texts]
    common = [word for word, _ in Counter(w for d in documents for w in set(d)).most_common()]
    texts: list[str] = []
    labels: list[str] = []
    for word in reversed(common[30 : 30 + K]):  # past the stop words, and the rarest first
        chosen = [document for document in documents if word in document][:each]
        documents = [document for document in documents if document not in chosen]
        texts += [" ".join(w for w in document if w != word) for document in chosen]
        labels += [word] * len(chosen)
    return datasets.Corpus(texts, labels)


def main() -> None:
    compiling.use_numba = False
    print_heading()
    print("numba is not used.\n")
    print_row("Work", "Ratio", "Seconds", "Peak MB", "Accuracy", "Against")
    print("|---|--:|--:|--:|--:|---|")
    for name in PATHS:
        task = make_task(name, datasets.load(name), CountVectorizer())
        race(task, "Naive Bayes on CountVectorizer's", NaiveBayes(), naive_bayes.MultinomialNB())
        task = make_task(name, datasets.load(name), BagOfWords())
        race(task, "Perceptron", Perceptron(), TenLines())
        race(task, "Perceptron", Perceptron(), linear_model.Perceptron())
        epochs(task)
        race(task, "Logistic regression", LogisticRegression(), linear_model.LogisticRegression())
        race(task, "SVM", LinearSVM(), svm.LinearSVC())
        race(task, "SVM with tol=0.1", LinearSVM(tol=0.1), svm.LinearSVC())
    task = make_task("120 labels", with_many_labels(), BagOfWords())
    race(task, "SVM", LinearSVM(), svm.LinearSVC(multi_class="crammer_singer"))
    race(task, "SVM with tol=0.1", LinearSVM(tol=0.1), svm.LinearSVC(multi_class="crammer_singer"))


if __name__ == "__main__":
    main()
