"""How time and memory grow with the documents and the labels, and how soon Ctrl-C is heard.

Run `python benchmarks/scaling.py`.
"""

import signal
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from measuring import Run, finished, print_heading, print_row

from linclass import BagOfWords, LogisticRegression, NaiveBayes, Perceptron, datasets
from linclass._support.types import Sparse


def tenfold(texts: list[str]) -> list[str]:
    """Ten copies, each with its own spelling of the rare words, so that the vocabulary grows."""
    counts = Counter(word for text in texts for word in text.split())
    marked = [" ".join(f"\0{w}" if counts[w] < 3 else w for w in text.split()) for text in texts]
    return [text.replace("\0", str(copy)) for copy in range(10) for text in marked]


def listening(work: Callable[[], Any]) -> tuple[Any, float]:
    """What the work returns, and the longest that a signal would have had to wait during it."""
    heard = [time.perf_counter()]
    signal.signal(signal.SIGVTALRM, lambda *_: heard.append(time.perf_counter()))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
    made = work()
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return made, float(np.diff([*heard, time.perf_counter()]).max())


def fits(X: Sparse, y: list[Any]) -> dict[str, Run]:
    def fit(model: Any) -> Run:
        def judge(made: tuple[Any, float]) -> tuple[float, float]:
            return made[0].history_[-1].passes if hasattr(made[0], "history_") else 1, made[1]

        run = finished(partial(listening, partial(model.fit, X, y)), judge)
        return run._replace(seconds=run.seconds / run.result[0], result=run.result[1])

    return {
        "Naive Bayes": fit(NaiveBayes()),
        "Averaged perceptron, three epochs": fit(Perceptron(3, average=True)),
        "Logistic regression, a pass": fit(LogisticRegression(lam=10, max_steps=1)),
    }


def with_vectorizer(texts: list[str], y: list[Any]) -> tuple[Sparse, dict[str, Run]]:
    run = finished(partial(listening, partial(BagOfWords().fit_transform, texts)), tuple)
    X, wait = run.result
    return X, {"Vectorize": run._replace(result=wait)} | fits(X, y)


def report(small: dict[str, Run], large: dict[str, Run]) -> None:
    print()
    print_row("Work", "Seconds", "Growth", "Peak MB", "Growth", "Ctrl-C waits, s")
    print("|---|--:|--:|--:|--:|--:|")
    for name, (a, b) in {name: (small[name], large[name]) for name in small}.items():
        seconds = f"{a.seconds:.3g} → {b.seconds:.3g}", f"{b.seconds / a.seconds:.1f}"
        memory = f"{a.megabytes:.0f} → {b.megabytes:.0f}", f"{b.megabytes / a.megabytes:.1f}"
        print_row(name, *seconds, *memory, f"{b.result:.1f}")


def main() -> None:
    print_heading()
    Perceptron().fit(np.eye(2), [0, 1])  # compiled before the clock starts
    corpus = datasets.load("imdb")
    X, small = with_vectorizer(corpus.texts, corpus.labels)
    # Before the large corpus, whose freed memory the later runs would reuse unseen.
    labels = np.random.default_rng(0).integers(100, size=len(corpus))
    ten, hundred = fits(X, (labels % 10).tolist()), fits(X, labels.tolist())
    big, large = with_vectorizer(tenfold(corpus.texts), corpus.labels * 10)
    print(
        f"\nFrom {X.shape[0]:,} to {big.shape[0]:,} documents, with {big.nnz / X.nnz:.1f} times "
        f"the non-zeros and {big.shape[1] / X.shape[1]:.1f} times the words:"
    )
    report(small, large)
    print("\nFrom 10 to 100 labels, drawn at random, and so with 10 times the weights:")
    report(ten, hundred)


if __name__ == "__main__":
    main()
