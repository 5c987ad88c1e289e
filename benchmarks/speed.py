"""Time, peak memory and accuracy beside scikit-learn. docs/benchmarks.md has the method.

Run `python benchmarks/speed.py`, or name some of the corpora after it.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from measuring import Run, finished, measure, print_heading, print_row
from sklearn import clone, linear_model, naive_bayes, svm
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from linclass import (
    BagOfWords,
    LinearSVM,
    LogisticRegression,
    NaiveBayes,
    Perceptron,
    datasets,
    losses,
    optimize,
)
from linclass._support.types import Floats, Sparse
from linclass.penalties import L1, L2, Penalty

LAM, SVM_LAM, ETA, EPOCHS = 10, 100, 0.001, 20
CLOSE, EXACT, LONGEST = 1e-4, 2e-4, 60
PATHS = {"snippets": (100, 1), "imdb": (1000, 10), "bbc": (100, 1)}
TOLERANCES = [3e-1, 1e-1, 3e-2, 1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 1e-5, 1e-6, 1e-7]


class Task(NamedTuple):
    name: str
    X: Sparse
    y: list[str]
    X_dev: Sparse
    y_dev: list[str]

    def accuracy(self, model: Any) -> float:
        return model.score(self.X_dev, self.y_dev)


def report(work: str, ours: Run, theirs: Run | None, note: str = "") -> None:
    def both(show: Callable[[Run], str]) -> str:
        return f"{show(ours)} / {show(theirs) if theirs else '–'}"

    ratio = f"{theirs.seconds / ours.seconds:.2f}" if theirs else f"> {LONGEST / ours.seconds:.1f}"
    accuracy = both(lambda run: f"{run.result:.3f}") if ours.result else ""
    seconds, megabytes = both(lambda r: f"{r.seconds:.3g}"), both(lambda r: f"{r.megabytes:.0f}")
    print_row(work, ratio, seconds, megabytes, accuracy, note)


def in_turns(ours: Callable[[], Run], theirs: Callable[[], Run]) -> list[Run]:
    """The best of two to six turns each, lest a busy moment on the machine decide."""
    turns: list[tuple[Run, Run]] = []
    began = time.monotonic()
    while len(turns) < 2 or (len(turns) < 6 and time.monotonic() - began < 12):
        turns.append((ours(), theirs()))
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True)]


def weights(model: Any) -> Floats:
    """Either library's weights, as our θ."""
    if hasattr(model, "theta_"):
        return model.theta_
    theta = np.column_stack([model.coef_, np.broadcast_to(model.intercept_, len(model.coef_))])
    return theta * [[-0.5], [0.5]] if len(theta) == 1 else theta


def race(
    task: Task,
    work: str,
    loss: losses.LossFunction,
    penalties: list[Penalty],
    ours: Any,
    theirs: list[tuple[str, Any]],
    C: float,
) -> tuple[Any, list[Any]]:
    """Each solver at the loosest tolerance that gets close to the minimum.

    Returns ours, and each of theirs that took at most twice as long as the best before it.
    """

    def path(model: Any, tol: float) -> tuple[list[Floats], Any]:
        model, thetas = clone(model).set_params(tol=tol), []
        for penalty in penalties:
            lam = vars(penalty)["lam"]
            model.set_params(**{"lam": lam} if hasattr(model, "lam") else {"C": C / lam})
            thetas.append(weights(model.fit(task.X, task.y)))
        return thetas, model

    def judge(made: tuple[list[Floats], Any]) -> tuple[Floats, Any]:
        objective = optimize.Objective(task.X, task.y, loss)
        pairs = zip(made[0], penalties, strict=True)
        values = [objective(theta)[0] + penalty.value(theta[:, :-1]) for theta, penalty in pairs]
        return np.array(values), made[1]

    lowest = finished(partial(path, ours, EXACT), judge).result[0]

    inexact: list[Any] = []

    def fastest(model: Any, limit: float) -> Run | None:
        for tol in TOLERANCES:
            run = measure(partial(path, model, tol), judge, limit)
            if run is None or np.all(run.result[0] <= lowest * (1 + CLOSE)):
                return run and run._replace(result=run.result[1])
        inexact.append(model)
        return None

    mine, best, winner = fastest(ours, 0), None, "none in time"
    assert mine is not None
    contenders = []
    for name, model in theirs:
        if run := fastest(model, min(2 * best.seconds, LONGEST) if best else LONGEST):
            contenders.append(clone(run.result))
            if best is None or run.seconds < best.seconds:
                best, winner = run, f"{name} {run.result.tol:g}"
    if best is not None:  # the winners again, side by side
        fits = (partial(path, run.result, run.result.tol) for run in (mine, best))
        mine, best = in_turns(*(partial(finished, fit, lambda made: made[1]) for fit in fits))
    elif inexact:
        winner = "none in time, or close enough"
    scored = [run and run._replace(result=task.accuracy(run.result)) for run in (mine, best)]
    assert scored[0] is not None
    report(f"{work}, {task.name}", scored[0], scored[1], f"{mine.result.tol:g} / {winner}")
    return clone(mine.result), contenders


def sklearn_sgd(loss: str, epochs: int, **options: Any) -> Any:
    fixed = {"learning_rate": "constant", "max_iter": epochs, "tol": None, "random_state": 0}
    return linear_model.SGDClassifier(loss, **fixed, **options)


def sklearn_perceptron(epochs: int = 10) -> Any:
    return sklearn_sgd("perceptron", epochs, penalty=None, eta0=1, average=True)


def epochs(task: Task) -> None:
    """The time that further epochs add, so that checking the input is not counted."""
    X, y, two = task.X, task.y, 1 + (len(set(task.y)) == 2)

    def our_sgd(n: int) -> optimize.Result:
        objective = optimize.Objective(X, y, losses.logistic, L2(LAM))
        arguments = (optimize.constant(ETA), optimize.stochastic(), None, n * len(y))
        return optimize.gradient_descent(objective, *arguments, record_every=n)

    def accuracy(made: Any) -> float:
        if not isinstance(made, optimize.Result):
            return task.accuracy(made)
        best = (task.X_dev @ made.theta[:, :-1].T + made.theta[:, -1]).argmax(axis=1)
        return float(np.mean(np.unique(y)[best] == task.y_dev))

    def an_epoch(*trainers: Callable[[int], Any]) -> list[Run]:
        short, long = (
            in_turns(*(partial(finished, partial(train, n), accuracy) for train in trainers))
            for n in (1, 1 + EPOCHS)
        )
        pairs = zip(short, long, strict=True)
        return [b._replace(seconds=(b.seconds - a.seconds) / EPOCHS) for a, b in pairs]

    ours, theirs = an_epoch(
        lambda n: Perceptron(n, average=True).fit(X, y), lambda n: sklearn_perceptron(n).fit(X, y)
    )
    report(f"Averaged perceptron, an epoch, {task.name}", ours, theirs)
    rates = {"alpha": LAM / two / len(y), "eta0": ETA * two}
    ours, theirs = an_epoch(our_sgd, lambda n: sklearn_sgd("log_loss", n, **rates).fit(X, y))
    report(f"SGD, an epoch, {task.name}", ours, theirs)


def solvers(task: Task) -> dict[str, tuple[Any, list[Any]]]:
    two = len(set(task.y)) == 2
    reference = partial(linear_model.LogisticRegression, max_iter=10_000, random_state=0)

    def liblinear(name: str, scales: list[int], **options: Any) -> list[tuple[str, Any]]:
        # It penalizes the offset. A larger feature for the offset weakens that, but can slow it.
        model = partial(reference, solver="liblinear", **options)
        return [(name, model(intercept_scaling=scale)) for scale in scales if two]

    l2 = liblinear("liblinear", [1, 10]) + liblinear("dual liblinear", [10, 1], dual=True)
    l2 += [(name, reference(solver=name)) for name in ["newton-cg", "lbfgs", "sag", "saga"]]
    l1 = liblinear("liblinear", [100, 10], l1_ratio=1)
    l1 += [("saga", reference(solver="saga", l1_ratio=1, warm_start=True))]
    name = "L2 logistic regression"
    winners = {
        name: race(task, name, losses.logistic, [L2(LAM)], LogisticRegression(), l2, 1 + two)
    }
    path: list[Penalty] = [L1(lam) for lam in np.geomspace(*PATHS[task.name], 20)]
    race(task, "L1 path", losses.logistic, path, LogisticRegression("l1", warm_start=True), l1, 1)
    for name, loss in [("Squared hinge SVM", "squared_hinge"), ("Hinge SVM", "hinge")] * two:
        machine = partial(svm.LinearSVC, loss=loss, fit_intercept=False, max_iter=10**5)
        theirs = [("dual liblinear", machine(dual=True, random_state=0))]
        theirs += [("liblinear", machine(dual=False))] if loss != "hinge" else []
        ours = LinearSVM(loss=loss, offset=False)
        winners[name] = race(task, name, getattr(losses, loss), [L2(SVM_LAM)], ours, theirs, 2)
    return winners


def benchmark(name: str) -> None:
    train, dev, _ = datasets.load(name).split()
    for kind, n in [("unigrams", 1), ("with bigrams", 2)]:
        vectorizers = BagOfWords(ngrams=n), CountVectorizer(ngram_range=(1, n))
        counts = (partial(finished, partial(v.fit_transform, train.texts)) for v in vectorizers)
        ours, theirs = in_turns(*counts)
        report(f"Vectorize, {kind}, {name}", ours, theirs)
    bow = BagOfWords()
    matrices = finished(lambda: (bow.fit_transform(train.texts), bow.transform(dev.texts)), tuple)
    task = Task(name, matrices.result[0], train.labels, matrices.result[1], dev.labels)
    fits = (partial(m.fit, task.X, task.y) for m in (NaiveBayes(), naive_bayes.MultinomialNB()))
    ours, theirs = in_turns(*(partial(finished, fit, task.accuracy) for fit in fits))
    report(f"Naive Bayes, {name}", ours, theirs)
    epochs(task)
    pairs = {
        "Naive Bayes": (NaiveBayes(), [naive_bayes.MultinomialNB()]),
        "Averaged perceptron": (Perceptron(average=True), [sklearn_perceptron()]),
        **solvers(task),
    }
    if name != "imdb":
        return

    def from_raw_text(vectorizer: Any, model: Any) -> Run:
        fit = partial(make_pipeline(vectorizer, model).fit, train.texts, train.labels)
        return finished(fit, lambda pipeline: pipeline.score(dev.texts, dev.labels))

    for work, (our_model, their_models) in pairs.items():
        rivals = [
            partial(from_raw_text, CountVectorizer(ngram_range=(1, 2)), model)
            for model in their_models
        ]
        # The winner with unigrams need not be the winner with bigrams.
        rival = min(rivals, key=lambda run: run().seconds) if rivals[1:] else rivals[0]
        ours, theirs = in_turns(partial(from_raw_text, BagOfWords(ngrams=2), our_model), rival)
        report(f"From raw text: {work}, imdb", ours, theirs)
        if "logistic" in work:
            by_default = from_raw_text(BagOfWords(ngrams=2), LogisticRegression(lam=LAM))
            report("From raw text: the same, at our default tol, imdb", by_default, theirs)


def compile_loops() -> None:
    X, y = np.eye(2), [0, 1]
    Perceptron().fit(X, y)
    objective = optimize.Objective(X, y, losses.logistic)
    optimize.gradient_descent(objective, optimize.constant(1), optimize.stochastic(), None, 2)


def main() -> None:
    print_heading()
    with tempfile.TemporaryDirectory() as os.environ["NUMBA_CACHE_DIR"]:
        cold, cached = (finished(compile_loops).first_seconds for _ in range(2))
        print(
            f"Compiling the two loops takes {cold:.1f} s, and loading them later {cached:.1f} s.\n"
        )
        compile_loops()
        print_row("Work", "Ratio", "Seconds", "Peak MB", "Accuracy", "Tolerance")
        print("|---|--:|--:|--:|--:|---|")
        for name in sys.argv[1:] or PATHS:
            benchmark(name)


if __name__ == "__main__":
    main()
