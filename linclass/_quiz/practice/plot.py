"""A problem's plot as SVG, which takes the page's colours and stays legible on a phone."""

import math
from html import escape

import numpy as np
from matplotlib.ticker import MaxNLocator

from linclass._quiz.pictures import description, values_table
from linclass._quiz.practice.markup import as_html
from linclass._quiz.problem import Plot
from linclass._quiz.writing import show

_WIDTH, _HEIGHT = 340, 236
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 326, 26, 196
# As on paper, each curve has its own marker and dashes.
_MARKERS = [
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m0-4l4 4-4 4-4-4z",
]
_DASHES = ["none", "6 3", "1.5 3", "7 3 1.5 3"]


def figure(plot: Plot) -> str:
    legend = "".join(
        '<span><svg viewBox="0 0 40 12" aria-hidden="true">'
        f"{_curve(n, [(0, 6), (20, 6), (40, 6)], slice(1, 2))}</svg>{escape(name)}</span>"
        for n, name in enumerate(plot.curves)
        if len(plot.curves) > 1
    )
    return (
        f'<div class="lq-plot"><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="{escape(description(plot))}">{_drawing(plot)}</svg>'
        f'<div class="lq-legend" aria-hidden="true">{legend}</div></div>'
        f"<details><summary>The plot as a table</summary>{as_html(values_table(plot))}</details>"
    )


def _drawing(plot: Plot) -> str:
    values = np.array(list(plot.curves.values()))
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(values.min(), values.max())
    x = [math.log(each) if plot.log_x else each for each in plot.x]
    across = np.interp(x, [min(x), max(x)], [_LEFT + 8, _RIGHT])

    def height(value: float) -> float:
        return float(np.interp(value, [ticks[0], ticks[-1]], [_BOTTOM, _TOP]))

    grid = "".join(f"M{_LEFT} {height(tick):.1f}H{_RIGHT}" for tick in ticks)
    grid += "".join(f"M{at:.1f} {_TOP}V{_BOTTOM}" for at in across)
    parts = [
        f'<path class="lq-grid" d="{grid}"/>',
        f'<path class="lq-axis" d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}"/>',
        _text(0, 12, "start", plot.y_label),
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, "middle", plot.x_label),
        *(_text(_LEFT - 5, height(tick) + 4, "end", _number(tick)) for tick in ticks),
    ]
    for at, value in zip(across, plot.x, strict=True):
        parts.append(_text(at, _BOTTOM + 16, "middle", _number(value)))
    for n, curve in enumerate(values):
        parts.append(_curve(n, list(zip(across, map(height, curve), strict=True)), slice(None)))
    return "".join(parts)


def _number(value: float) -> str:
    return show(value).replace("-", "−")


def _text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _curve(n: int, points: list[tuple[float, float]], marked: slice) -> str:
    places = [f"{x:.1f} {y:.1f}" for x, y in points]
    markers = "".join(f"M{place}{_MARKERS[n]}" for place in places[marked])
    return (
        f'<g class="lq-curve" style="color: var(--lq-curve-{n})">'
        f'<polyline points="{" ".join(places)}" stroke-dasharray="{_DASHES[n]}"/>'
        f'<path d="{markers}"/></g>'
    )
