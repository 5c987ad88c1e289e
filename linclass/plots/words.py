"""Bar charts of words."""

from collections.abc import Mapping, Sequence
from itertools import islice
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linclass._support.checks import check_count
from linclass.models import Explanation
from linclass.plots.style import label_colors


def word_bars(words_by_label: Mapping[Any, Mapping[str, float]], xlabel: str) -> Figure:
    """A panel of bars for each label, on one scale. `strongest_features` returns such a mapping."""
    panels, colors = len(words_by_label), label_colors(words_by_label)
    columns = min(panels, 3)
    rows = ceil(panels / columns)
    bars = max(map(len, words_by_label.values()))
    figure = plt.figure(figsize=(6.8, rows * (0.6 + 0.2 * bars) + 0.3))
    first = None
    for position, (label, words) in enumerate(words_by_label.items(), 1):
        ax = figure.add_subplot(rows, columns, position, sharex=first)
        first = first or ax
        _bars(ax, words, [colors[label]] * len(words))
        ax.set_ylim(bars - 0.4, -0.6)
        ax.set_title(str(label), parse_math=False)
    figure.supxlabel(xlabel)
    return figure


def contributions(explanation: Explanation, n: int = 12) -> Figure:
    """The n largest parts of a model's `explain`, each in the colour of the label it favours."""
    check_count("n", n)
    label, rival, margin, parts = explanation
    shown = dict(islice(parts.items(), n))
    if len(parts) > n:
        shown[f"({len(parts) - n} more)"] = sum(islice(parts.values(), n, None))
    colors = label_colors([label, rival])
    figure, ax = plt.subplots(figsize=(6.8, 1 + 0.21 * len(shown)))
    _bars(ax, shown, [colors[label if part > 0 else rival] for part in shown.values()])
    ax.axvline(0, color="#555555", linewidth=0.8, linestyle="-")
    ax.invert_yaxis()
    ax.set_title(f"{label} leads {rival} by {margin:.2f}", parse_math=False)
    ax.set_xlabel(f"contribution (left for {rival}, right for {label})", parse_math=False)
    return figure


def _bars(ax: Axes, values: Mapping[str, float], colors: Sequence[str]) -> None:
    if any(abs(value) == float("inf") for value in values.values()):
        raise ValueError("An infinite weight has no bar. Smooth naive Bayes with alpha > 0.")
    ax.barh(range(len(values)), list(values.values()), color=colors, height=0.72)
    ax.set_yticks(range(len(values)), list(values), parse_math=False)  # a $ is only a dollar
    ax.tick_params(axis="y", length=0)
