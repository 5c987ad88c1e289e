"""Where the time goes in our slowest work. Run `python benchmarks/profiles.py`."""

import cProfile
import pstats
from collections.abc import Callable
from functools import partial
from typing import Any

from defaults import with_many_labels
from measuring import print_heading, print_row
from speed import ETA, LAM, SVM_LAM

from linclass import BagOfWords, LinearSVM, LogisticRegression, datasets, losses, optimize
from linclass.penalties import L2


def short(function: str) -> str:
    """The name alone, from "<method 'sum' of …>" or "<built-in method numpy.fromiter>"."""
    return function.split("'")[1] if "'" in function else function.strip("<>").rpartition(".")[2]


def profile(name: str, work: Callable[[], Any]) -> None:
    profiler = cProfile.Profile()
    made = profiler.runcall(work)
    stats = pstats.Stats(profiler).get_stats_profile()
    costliest = sorted(stats.func_profiles.items(), key=lambda item: -item[1].tottime)[:3]
    shares = [
        f"`{short(function)}` {own.tottime / stats.total_tt:.0%}" for function, own in costliest
    ]
    print_row(name, f"{made[-1].passes:.0f}" if isinstance(made, list) else "", ", ".join(shares))


def profile_corpus(name: str) -> None:
    train = datasets.load(name).split()[0]
    X, y = BagOfWords().fit_transform(train.texts), train.labels
    objective = optimize.Objective(X, y, losses.logistic, L2(LAM))

    def sgd(epochs: int) -> list[optimize.Record]:
        arguments = (optimize.constant(ETA), optimize.stochastic(), None, epochs * len(y))
        return optimize.gradient_descent(objective, *arguments, record_every=epochs).history

    profile(f"Vectorize, {name}", partial(BagOfWords().fit_transform, train.texts))
    sgd(1)  # compiled before the profile starts
    profile(f"SGD, {name}", partial(sgd, 40))
    profile(f"L2, {name}", lambda: LogisticRegression("l2", LAM, tol=0.01).fit(X, y).history_)
    profile(f"L1, {name}", lambda: LogisticRegression("l1", LAM, tol=0.01).fit(X, y).history_)
    profile(f"Hinge SVM, {name}", lambda: LinearSVM(SVM_LAM, tol=0.01).fit(X, y).history_)


def profile_many_labels() -> None:
    train = with_many_labels().split()[0]
    X, y = BagOfWords().fit_transform(train.texts), train.labels
    profile("Hinge SVM, 120 labels", lambda: LinearSVM(tol=0.1).fit(X, y).history_)


if __name__ == "__main__":
    print_heading()
    print()
    print_row("Work", "Passes", "The functions that take most of the time")
    print("|---|--:|---|", flush=True)
    for corpus in ["snippets", "imdb", "bbc"]:
        profile_corpus(corpus)
    profile_many_labels()
