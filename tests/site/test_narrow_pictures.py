import base64
import hashlib

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure

from linclass._site import execute
from linclass._site.narrow_pictures import FOLDER
from linclass._site.narrow_pictures.redraw import narrowed, pixels


@pytest.fixture(autouse=True)
def _default_style():
    """What fits depends on the sizes of text, which the book's style changes for a process."""
    with plt.style.context("default"):
        yield


def wide(*shape, **options):
    figure = Figure((6.8, 3), layout="constrained")
    return figure, figure.subplots(*shape, **options)


def test_two_panels_are_stacked_and_each_has_the_labels_that_they_shared():
    figure, (left, right) = wide(1, 2, sharey=True)
    left.set(title="left", ylabel="loss", yticks=[0, 1])
    right.set(title="right")
    narrow, stacked = narrowed(figure)
    top, bottom = sorted(narrow.axes, key=lambda ax: -ax.bbox.y0)
    assert stacked
    assert (top.get_title(), bottom.get_title()) == ("left", "right")
    assert top.bbox.x0 == bottom.bbox.x0
    assert top.bbox.y0 > bottom.bbox.y1
    assert bottom.get_ylabel() == "loss"
    assert [label.get_text() for label in bottom.get_yticklabels()] == ["0", "1"]


def test_a_colour_bar_and_a_twin_axis_stay_with_their_panels_under_the_title_and_legend():
    figure, (left, right) = wide(1, 2)
    figure.colorbar(left.imshow(np.eye(3)))
    right.twinx().plot([0, 5], label="rate")
    figure.suptitle("Both")
    figure.legend(loc="outside lower center")
    narrow, _ = narrowed(figure)
    image, plot, bar, twin = narrow.axes
    assert twin.bbox.bounds == pytest.approx(plot.bbox.bounds)
    assert bar.bbox.x0 > image.bbox.x1
    assert bar.bbox.y0 > plot.bbox.y1
    assert narrow.texts[0].get_window_extent().y0 > image.bbox.y1
    assert narrow.legends[0].get_window_extent().y1 < plot.bbox.y0


@pytest.mark.parametrize(("title", "stacked"), [("η = 1", False), ("a rather longer title", True)])
def test_three_panels_stay_in_a_row_if_their_text_fits(title, stacked):
    figure, axes = wide(1, 3, sharey=True)
    for ax in axes:
        ax.set(title=title, xticks=[0.5])
    narrow, was_stacked = narrowed(figure)
    assert was_stacked == stacked
    assert narrow.get_figwidth() < 5.2
    assert len({round(ax.bbox.y0) for ax in narrow.axes}) == (3 if stacked else 1)


def test_blank_bands_are_cut_from_a_drawing_and_its_ink_is_not():
    figure, ax = wide()
    ax.imshow(np.eye(2, 10))
    narrow, _ = narrowed(figure)
    whole, cut = np.asarray(narrow.canvas.buffer_rgba()), pixels(narrow)
    assert len(cut) < len(whole) / 2
    assert (cut < 255).sum() == (whole < 255).sum()


CROWDING = {
    "overlap": lambda ax: ax.set_xticks(np.linspace(0.1, 0.9, 6), ["vocabulary"] * 6),
    "cut off": lambda ax: ax.set_title("wider than a phone " * 4),
    "legend": lambda ax: (ax.axvline(0.7, label="a long name for it"), ax.legend(loc="right")),
}


@pytest.mark.parametrize("crowd", CROWDING)
def test_no_narrow_drawing_is_better_than_an_untidy_one(crowd):
    figure, ax = wide()
    assert narrowed(figure)
    CROWDING[crowd](ax)
    assert narrowed(figure) is None


def test_pyplot_does_not_learn_of_the_copy():
    figure, _ = plt.subplots(1, 2, figsize=(6.8, 3))
    before = plt.get_fignums()
    assert narrowed(figure)
    assert (plt.get_fignums(), plt.gcf()) == (before, figure)
    plt.close(figure)


CELLS = [
    "import matplotlib.pyplot as plt, threading\nfrom linclass import plots\nplots.use_style()",
    "plt.subplots(1, 2, sharey=True)\nplt.show()",
    "figure, _ = plt.subplots(1, 2)\nfigure.uncopyable = threading.Lock()\nplt.show()",
    "from linclass.widgets import Retrain\nRetrain(lambda n: plt.plot([0, n]), n=[1, 2])",
]


def test_a_run_draws_for_phones_only_when_asked_and_its_outputs_are_the_same(tmp_path):
    plain, asked = tmp_path / "plain/page.ipynb", tmp_path / "asked/page.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS])
    for path in plain, asked:
        path.parent.mkdir()
        nbformat.write(notebook, path)
    asked.with_name(FOLDER).mkdir()
    execute.execute([plain, asked])
    assert asked.read_bytes() == plain.read_bytes()
    assert list(plain.parent.iterdir()) == [plain]
    panels, _, widget = (
        hashlib.sha256(base64.b64decode(cell.outputs[0].data["image/png"])).hexdigest()
        for cell in nbformat.read(asked, 4).cells[1:]
    )
    drawn = {path.name for path in asked.with_name(FOLDER).iterdir()}
    assert drawn == {f"{panels}-stacked.png", f"{widget}-squeezed.png"}
