"""Drawing a wide matplotlib figure again for a phone, where its text would shrink too much."""

import copy
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

# The layouts to try, as inches of width and whether to stack the panels. A phone's column is 3.7
# inches wide, so at 5.1 a tick label of the book's style is still 9 pixels high.
_SQUEEZED = [(4.6, False), (5.1, False)]
_STACKED = [(4.0, True), (4.6, True)]


def narrowed(figure: Any) -> tuple[Any, bool] | None:
    """A drawn copy, and whether its panels were stacked. None if no narrow layout is tidy."""
    grids = {ax.get_gridspec() for ax in _panels(figure)}
    if len(grids) != 1 or figure.subfigs:
        return None
    # Two panels are too full to squeeze, but a series of small ones is best compared in a row.
    layouts = {1: _SQUEEZED, 2: _STACKED}.get(grids.pop().ncols, _SQUEEZED + _STACKED)
    for width, stacked in layouts:
        if width >= figure.get_figwidth():
            continue
        narrow = _copy(figure)
        narrow.set_figwidth(width)
        if stacked:
            _stack(narrow)
        for _ in range(3):  # matplotlib's layout comes closer with each drawing
            narrow.canvas.draw()
            if _is_tidy(narrow):
                return narrow, stacked
    return None


def pixels(drawn: Any) -> Any:
    """Without the blank bands that panels of a fixed shape leave above and below them."""
    rows = np.asarray(drawn.canvas.buffer_rgba())
    inked = np.flatnonzero((rows != rows[0, 0]).any(axis=(1, 2)))
    return rows[max(inked[0] - 12, 0) : inked[-1] + 12]


def _panels(figure: Any) -> list[Any]:
    """Without the colour bars, which follow their panels."""
    return [ax for ax in figure.axes if ax.get_subplotspec()]


def _copy(figure: Any) -> Any:
    manager, figure.canvas.manager = figure.canvas.manager, None  # or pyplot would show the copy
    try:
        copied = copy.deepcopy(figure)
    finally:
        figure.canvas.manager = manager
    FigureCanvasAgg(copied)
    copied.set_dpi(192)  # two dots to a CSS pixel
    copied.set_layout_engine("constrained")
    return copied


def _stack(figure: Any) -> None:
    panels = _panels(figure)
    places = sorted({ax.get_subplotspec().num1 for ax in panels})  # twin axes have the same one
    row_height = figure.get_figheight() / panels[0].get_gridspec().nrows
    figure.set_figheight(0.9 * row_height * len(places))
    figure.get_layout_engine().set(hspace=0.05)
    grid = figure.add_gridspec(len(places), 1)
    for ax in panels:
        ax.set_subplotspec(grid[places.index(ax.get_subplotspec().num1)])
        _label_like(ax.xaxis, [other.xaxis for other in ax.get_shared_x_axes().get_siblings(ax)])
        _label_like(ax.yaxis, [other.yaxis for other in ax.get_shared_y_axes().get_siblings(ax)])


def _label_like(axis: Any, shared: list[Any]) -> None:
    """A panel can no longer rely on the labels of a neighbour with which it shares this axis."""
    if not axis.get_ticklabels() and any(other.get_ticklabels() for other in shared):
        axis.set_tick_params(label1On=True)
        axis.offsetText.set_visible(True)
    names = {other.get_label_text() for other in shared} - {""}
    if len(names) == 1:
        axis.set_label_text(names.pop())


def _is_tidy(figure: Any) -> bool:
    """Whether no text is cut off or runs into another, and no legend's text lies on a curve."""
    boxes = {text: Text.get_window_extent(text) for text in _drawn_texts(figure)}  # without arrows
    page = figure.bbox.padded(1)
    if not all(page.contains(*box.min) and page.contains(*box.max) for box in boxes.values()):
        return False
    # Neighbours need a gap. The boxes of slanted labels overlap even when their letters do not.
    upright = [
        box.expanded(1.06, 1) for text, box in boxes.items() if text.get_rotation() % 90 == 0
    ]
    if any(one.overlaps(other) for one, other in combinations(upright, 2)):
        return False
    return not any(
        line.get_transform().transform_path(line.get_path()).intersects_bbox(boxes[text], False)
        for ax in figure.axes
        if ax.get_legend()
        for text in ax.get_legend().get_texts()
        for line in ax.lines
        if line.get_linestyle() != "None"
    )


def _drawn_texts(figure: Any) -> list[Text]:
    unseen = set()
    for ax in figure.axes:
        for axis in ax.xaxis, ax.yaxis:
            low, high = sorted(axis.get_view_interval())
            ticks = [*axis.get_major_ticks(), *axis.get_minor_ticks()]
            shown = [tick for tick in ticks if low <= tick.get_loc() <= high]
            if not (ax.axison and axis.get_visible()):
                unseen |= set(axis.findobj(Text))
            for tick in set(ticks) - set(shown):
                unseen |= {tick.label1, tick.label2}
    return [t for t in figure.findobj(Text) if t.get_visible() and t.get_text() and t not in unseen]
