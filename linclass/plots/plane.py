"""Documents with two features, and a classifier's decisions, drawn in the plane."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from linclass._support.checks import as_matrix
from linclass._support.types import Data, Floats
from linclass.plots.style import label_colors


def labelled_points(ax: Axes, X: Data, y: Data) -> None:
    """Scatter the rows of a two-column X, with a colour and a marker for each label."""
    points, labels = as_matrix(X), np.asarray(y)
    if points.shape[1] != 2:
        raise ValueError(f"A plane has room for 2 features, but X has {points.shape[1]}.")
    for (label, color), marker in zip(label_colors(y).items(), cycle("Xo^sD")):
        x1, x2 = points[labels == label].toarray().T
        name = str(label).replace("$", r"\$")  # or a legend would read it as mathematics
        ax.scatter(x1, x2, 36, color, marker=marker, label=name, linewidths=0, zorder=3)


def decision_regions(ax: Axes, theta: Floats, labels: Sequence[Any]) -> None:
    """Tint the visible plane by the label that wins there. θ has a row of 3 for each label."""
    theta = np.asarray(theta, dtype=float)
    if theta.shape != (len(labels), 3):
        raise ValueError(
            f"θ has shape {theta.shape}, but needs {(len(labels), 3)}: "
            "for each label, two weights and an offset."
        )
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), 300), np.linspace(*ax.get_ylim(), 300))
    scores = np.stack([x1, x2, np.ones_like(x2)], axis=-1) @ theta.T
    colors = label_colors(labels)
    for k, label in enumerate(labels):
        margin = scores[..., k] - np.delete(scores, k, axis=-1).max(axis=-1)
        if margin.max() > 0:
            ax.contourf(x1, x2, margin, [0, np.inf], colors=[colors[label]], alpha=0.13)
        if margin.max() > 0 > margin.min():
            ax.contour(x1, x2, margin, [0], colors="#2F3542", linewidths=1.2)
