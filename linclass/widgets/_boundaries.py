"""Figures of a boundary between two labels in a plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from traitlets import Bool, Float, Int

from linclass._support.checks import check_count
from linclass._support.types import Data
from linclass.widgets._checks import check_limit, two_features, two_labels
from linclass.widgets._figure import AXES, Figure, Numbers, describe_labels


def _plane(X: Data, y: Data, names: Sequence[str]) -> dict[str, Any]:
    points = two_features(X, names)
    check_limit(len(points), 100, "points", "Take a sample, as in X[:100].")
    labels, indices = two_labels(y, len(points))
    span = np.ptp(points, axis=0).max() or 1
    return describe_labels(labels.tolist()) | {
        "points": points.tolist(),
        "y": indices.tolist(),
        "names": list(names),
        # A power of two, so that dragged points add up exactly and ties stay ties.
        "grid": float(2 ** np.floor(np.log2(span / 20))),
    }


class PerceptronSteps(Figure):
    """The perceptron, one example at a time in the order given, on points that can be dragged.

    Args:
        X: Up to 100 rows of two features.
        y: Their labels, of two kinds.
        names: The features' names.
        epochs: The length of the run, up to 100.
        step: The step to begin at.

    Controls: `step`, `points` and `averaged`.

    >>> PerceptronSteps([[0, 1], [1, 0]], ["a", "b"]).points
    [[0.0, 1.0], [1.0, 0.0]]
    """

    step = Int(min=0).tag(sync=True)
    points = Numbers().tag(sync=True)
    averaged = Bool().tag(sync=True)

    def __init__(
        self, X: Data, y: Data, names: Sequence[str] = AXES, *, epochs: int = 10, step: int = 0
    ) -> None:
        check_count("epochs", epochs)
        check_limit(epochs, 100, "epochs", "For more, use Perceptron.")
        data = _plane(X, y, names) | {"epochs": int(epochs)}
        super().__init__("perceptron_steps", data, step=step, points=data["points"], averaged=False)


class FourLosses(Figure):
    """A boundary to drag, and its zero-one, perceptron, hinge and squared hinge losses.

    Args:
        X: Up to 100 rows of two features.
        y: Their labels, of two kinds.
        names: The features' names.

    Controls: `handles`, two points on the boundary, and `length`, which is ‖w‖. Going from the
    first handle to the second, the second label's side is on the right.
    """

    handles = Numbers().tag(sync=True)
    length = Float(min=0).tag(sync=True)

    def __init__(self, X: Data, y: Data, names: Sequence[str] = AXES) -> None:
        data = _plane(X, y, names)
        points = np.array(data["points"])
        span = np.ptp(points, axis=0).max() or 1
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        unit = 10.0 ** -np.floor(np.log10(span))
        data["lengths"] = (unit * np.array([0.1, 0.2, 0.5, 1, 2, 5])).tolist()
        handles = middle + span * np.array([[-0.05, -0.6], [0.05, 0.6]])
        super().__init__("four_losses", data, handles=handles, length=unit)


class TurningBoundary(Figure):
    """A boundary through the origin to turn, with its errors and its mean logistic loss.

    Args:
        X: Up to 100 rows of two features.
        y: Their labels, of two kinds, such as −1 and 1.
        names: The features' names.

    Controls: `angle`, of w from the first axis in degrees, and `length`, which is ‖w‖.
    """

    angle = Float(min=-180, max=180).tag(sync=True)
    length = Float(min=0).tag(sync=True)

    def __init__(self, X: Data, y: Data, names: Sequence[str] = AXES) -> None:
        data = _plane(X, y, names)
        unit = 10.0 ** (1 - np.round(np.log10(np.abs(data["points"]).max() or 10)))
        data["lengths"] = (
            unit * np.array([0.1, 0.3, 1, 3, 10, 1e3, 1e6, 1e9, 1e10, 1e11])
        ).tolist()
        super().__init__("turning_boundary", data, angle=0, length=unit)
