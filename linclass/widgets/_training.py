"""Figures of penalties and of descent."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy.optimize import linprog
from traitlets import Bool, Float, Unicode, validate

from linclass import losses
from linclass._support.checks import as_matrix, check_count, check_non_negative, check_option
from linclass._support.types import Data, Floats, Indices, Sparse
from linclass.datasets import Corpus
from linclass.features import BagOfWords
from linclass.models import LogisticRegression
from linclass.optimize import Objective, stochastic
from linclass.penalties import L1, L2
from linclass.widgets._checks import (
    check_corpus,
    check_kind,
    check_limit,
    check_model,
    two_features,
    two_labels,
)
from linclass.widgets._figure import AXES, Figure, describe_labels


class RegularizationPath(Figure):
    """Accuracies, the number of words kept and the strongest words, along a path over λ.

    Args:
        models: `LogisticRegression` models fitted on `train`, with either penalty and any λ > 0.
        bow: The `BagOfWords` that made their training data.
        train: The training corpus.
        dev: The development corpus.

    Controls: `penalty` ("l1" or "l2") and `lam`. The figure shows the model nearest to `lam`.
    """

    penalty = Unicode().tag(sync=True)
    lam = Float(min=0).tag(sync=True)

    def __init__(
        self, models: Iterable[LogisticRegression], bow: BagOfWords, train: Corpus, dev: Corpus
    ) -> None:
        check_kind("models", models, Iterable, "a list of fitted LogisticRegression models")
        check_corpus("train", train)
        check_corpus("dev", dev)
        models = list(models)
        for model in models:
            check_kind("Each model", model, LogisticRegression, "a LogisticRegression")
            check_model(model, bow)
            if not (model.penalty and model.lam > 0):
                raise ValueError("A path has a logarithmic axis: each model needs a λ above 0.")
        if len({(model.penalty, model.lam) for model in models}) < max(len(models), 2):
            raise ValueError(
                "A path needs two models or more, which differ in their penalty or λ. "
                "If you refit one model along the path, keep a copy.deepcopy of it at each λ."
            )
        X_train, X_dev = bow.transform(train.texts), bow.transform(dev.texts)
        paths: dict[str, list[dict[str, Any]]] = {}
        for model in sorted(models, key=lambda model: (str(model.penalty), model.lam)):
            fit = _summary(model, bow, X_train, train.labels)
            fit["dev"] = model.score(X_dev, dev.labels)
            paths.setdefault(str(model.penalty), []).append(fit)
        penalty, path = next(iter(paths.items()))
        data = describe_labels(models[0].classes_.tolist())
        data |= {"paths": paths, "V": len(bow.vocabulary_)}
        lam = path[len(path) // 2]["lam"]
        super().__init__("regularization_path", data, penalty=penalty, lam=lam)

    @validate("penalty")
    def _known_penalty(self, proposal: Any) -> str:
        check_option("penalty", proposal["value"], self._data["paths"])
        return proposal["value"]


def _summary(model: LogisticRegression, bow: BagOfWords, X: Sparse, y: Data) -> dict[str, Any]:
    w = model.theta_[:, :-1]
    loss = Objective(X, y, losses.logistic).total_loss(model.theta_)[0]
    penalty, unit = (L1(model.lam), L1(1)) if model.penalty == "l1" else (L2(model.lam), L2(2))
    strongest = model.strongest_features(bow, n=8).values()
    return {
        "lam": float(model.lam),
        "train": model.score(X, y),
        "kept": int(w.any(axis=0).sum()),
        "loss": loss,
        "norm": unit.value(w),
        "objective": loss + penalty.value(w),
        "strongest": [list(words.items()) for words in strongest],
    }


class PenaltyShapes(Figure):
    """L1's diamond and L2's circle, each touching a contour of the logistic loss of two features.

    Args:
        X: Two columns, such as two words' counts. There are no offsets.
        y: The labels, of two kinds.
        names: The features' names.

    Control: `lam`. The figure shows the nearest λ of those that it fitted.
    """

    lam = Float(min=0).tag(sync=True)

    def __init__(self, X: Data, y: Data, names: Sequence[str] = AXES) -> None:
        data, _ = _loss_surface(X, y, names)
        rows = np.array(data["rows"])
        lam_max = np.abs(rows[:, 2] @ rows[:, :2]).max() / 2  # the λ at which L1 keeps nothing
        steps = np.outer(10.0 ** np.arange(-9, 10), [1, 1.5, 2, 3, 5, 7]).ravel()
        lams = [float(f"{lam:.2g}") for lam in steps if lam_max / 100 < lam < 10 * lam_max]
        paths = {p.upper(): [_minimizer(X, y, p, lam) for lam in lams] for p in ["l1", "l2"]}
        data |= {"lams": lams, "paths": paths, "free": _minimizer(X, y, None, 0)}
        l1_norms = [np.abs(w).sum() for w in paths["L1"]]
        start = np.abs(np.subtract(l1_norms, 0.4 * l1_norms[0])).argmin()  # a clear diamond
        super().__init__("penalty_shapes", data, lam=lams[start])


class DescentRace(Figure):
    """Batch, minibatch and stochastic descent on the logistic loss of two features.

    Each run is that of `gradient_descent` with a constant rate and its default seed, for 12 passes.

    Args:
        X: Two columns, such as two words' counts, and up to 50,000 rows. There are no offsets.
        y: The labels, of two kinds.
        names: The features' names.
        lam: The L2 penalty's λ.
        B: The number of batches of minibatch descent.

    Controls: `eta`, `penalized`, and `passes`, the number made so far.
    """

    eta = Float(min=0).tag(sync=True)
    penalized = Bool().tag(sync=True)
    passes = Float(min=0).tag(sync=True)

    def __init__(
        self,
        X: Data,
        y: Data,
        names: Sequence[str] = AXES,
        *,
        lam: float = 3.0,
        B: int = 30,
    ) -> None:
        check_non_negative("lam (λ)", lam)
        check_count("B", B)
        data, row_of = _loss_surface(X, y, names)
        N, passes = len(row_of), 12
        if B > N:
            raise ValueError(f"{N} examples cannot fill B={B} batches. Lower B.")
        rng = np.random.RandomState(0)
        data |= {
            "lam": float(lam),
            "batches": [1, int(B), N],
            "orders": [
                row_of[np.concatenate(stochastic()(N, rng))].tolist() for _ in range(passes)
            ],
            "lowest": [_minimizer(X, y, None, 0), _minimizer(X, y, "l2", lam)],
        }
        super().__init__("descent_race", data, eta=0.0009, penalized=True, passes=passes)


def _loss_surface(X: Data, y: Data, names: Sequence[str]) -> tuple[dict[str, Any], Indices]:
    """The distinct examples, signed by their labels and counted, and which one each example is."""
    points = two_features(X, names)
    check_limit(len(points), 50_000, "examples", "Take a sample.")
    signed = points * (2 * two_labels(y, len(points))[1][:, None] - 1) + 0  # −0 is 0
    rows, row_of, counts = np.unique(signed, axis=0, return_inverse=True, return_counts=True)
    check_limit(len(rows), 1000, "distinct rows", "Use counts, or round the features.")
    if not _has_unique_minimum(rows):
        raise ValueError(
            "Without a penalty, the loss of these two features has no single lowest point to draw. "
            "Choose two different words, each of which occurs under both labels."
        )
    if not signed.sum(axis=0).any():
        raise ValueError("These two features say nothing about the label. Choose two others.")
    data = {"rows": np.column_stack([rows, counts]).tolist(), "names": list(names)}
    return data, row_of.ravel()


def _has_unique_minimum(signed: Floats) -> bool:
    """False if the weights can go for ever in some direction without lowering any margin."""
    best = linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(signed)), bounds=(-1, 1))
    return bool(np.linalg.matrix_rank(signed) == 2 and best.fun > -1e-9)


def _minimizer(X: Data, y: Data, penalty: str | None, lam: float) -> list[float]:
    theta = LogisticRegression(penalty, lam, offset=False).fit(as_matrix(X), y).theta_
    return (theta[1] - theta[0])[:2].tolist()
