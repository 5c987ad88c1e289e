"""Plain ipywidgets around a function that trains a model and draws with matplotlib."""

import inspect
from collections.abc import Callable, Sequence, Sized
from io import BytesIO
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt

from linclass._support.checks import check_function

_DPI = 192  # twice the screen's, to stay sharp


class Retrain(ipywidgets.VBox):
    """A menu for each argument of `draw`, which runs again in the kernel whenever one changes.

    A page with no kernel shows the first picture, and no menus.

    Args:
        draw: A function that trains and makes one matplotlib figure, without showing it.
        options: The values to offer for each argument. A menu begins at the argument's
            default, which is added if the list lacks it, or else at its first value.

    Attributes:
        menus: Each argument's `ipywidgets.Dropdown`.

    >>> def draw(slope=2):
    ...     plt.plot([0, slope])
    >>> Retrain(draw, slope=[1, 2, 3]).menus["slope"].value
    2
    """

    _ipython_display_ = None  # or ipywidgets 7 would show the widget without its picture

    def __init__(self, draw: Callable[..., object], /, **options: Sequence[Any]) -> None:
        check_function("draw", draw, "one that you define")
        signature = inspect.signature(draw)
        self.menus: dict[str, ipywidgets.Dropdown] = {}
        for name, values in options.items():
            if isinstance(values, str) or not isinstance(values, Sized) or not len(values):
                raise TypeError(f"{name} must be a list of values to offer, but is {values!r}.")
            default = getattr(signature.parameters.get(name), "default", inspect.Parameter.empty)
            first = values[0] if default is inspect.Parameter.empty else default
            if first not in list(values):  # a student has changed the default
                values = [*values, first]
            menu = ipywidgets.Dropdown(options=values, value=first, description=name)
            menu.layout.width = "200px"
            menu.observe(self._redraw, "value")
            self.menus[name] = menu
        self._draw = draw
        self._picture = ipywidgets.Image(layout={"max_width": "100%", "object_fit": "contain"})
        self._status = ipywidgets.Label()
        self._train()
        row = ipywidgets.HBox(list(self.menus.values()), layout={"flex_flow": "row wrap"})
        reset = ipywidgets.Button(description="Reset")
        reset.on_click(lambda _: self.reset())
        self._initial = self._chosen()
        super().__init__([row, ipywidgets.HBox([reset, self._status]), self._picture])

    def reset(self) -> None:
        """Put the menus back where they began, and train once."""
        for name, menu in self.menus.items():
            menu.unobserve(self._redraw, "value")
            menu.value = self._initial[name]
            menu.observe(self._redraw, "value")
        self._redraw()

    def __repr__(self) -> str:
        return f"<Retrain: {', '.join(self.menus)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Written out, because ipywidgets 7 has no such method to extend.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        bundle = {
            "text/plain": repr(self),
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": bytes(self._picture.value),
        }
        return bundle, {"image/png": {"width": int(self._picture.width)}}

    def _chosen(self) -> dict[str, Any]:
        return {name: menu.value for name, menu in self.menus.items()}

    def _redraw(self, change: object = None) -> None:
        self._status.value = "Training…"
        try:
            self._train()
        except Exception as error:  # Jupyter would hide it in its log
            self._status.value = f"{type(error).__name__}: {error}"
            self._picture.layout.visibility = "hidden"
        else:
            self._status.value = ""
            self._picture.layout.visibility = "visible"

    def _train(self) -> None:
        before = set(plt.get_fignums())
        try:
            self._draw(**self._chosen())
            if plt.get_fignums() == sorted(before):
                raise ValueError("The function left no figure. Draw one, and omit plt.show().")
            png = BytesIO()
            plt.savefig(png, format="png", dpi=_DPI)
            self._picture.value = png.getvalue()
            self._picture.width = str(round(plt.gcf().get_figwidth() * _DPI / 2))
        finally:
            for number in set(plt.get_fignums()) - before:
                plt.close(number)
