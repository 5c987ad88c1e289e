"""What every interactive figure shares."""

import copy
from typing import Any

import numpy as np
from anywidget import AnyWidget
from traitlets import Dict, TraitError, TraitType

from linclass._support.types import Data
from linclass.plots import label_colors
from linclass.widgets import _bundle

AXES = ("x₁", "x₂")


class Figure(AnyWidget):
    """A widget in Jupyter that also works, with no kernel, in a page exported from it."""

    _data = Dict().tag(sync=True)
    _initial = Dict().tag(sync=True)
    _ipython_display_ = None  # or ipywidgets 7 would show the widget without its HTML

    def __init__(self, script: str, data: dict[str, Any], **controls: Any) -> None:
        self._script = script
        self._esm, self._css = _bundle.module(script), _bundle.stylesheet()
        super().__init__(_data=data, **controls)
        self._initial = {name: copy.deepcopy(getattr(self, name)) for name in controls}

    def reset(self) -> None:
        """Put the controls back where they began."""
        with self.hold_sync():
            for name, value in self._initial.items():
                setattr(self, name, value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self._initial)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        state = self.get_state(["_data", "_initial", *self._initial])
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return bundle | {"text/html": _bundle.standalone(self._script, state)}, metadata


class Numbers(TraitType):  # type: ignore[type-arg]  # Colab's traitlets cannot be subscripted
    """A control that holds finite numbers, as lists, and keeps the shape that it began with."""

    def validate(self, obj: Figure, value: Data) -> Any:
        array = np.asarray(value, dtype=float)
        shape = np.shape(obj._initial.get(str(self.name), array))
        if array.shape != shape or not np.isfinite(array).all():
            raise TraitError(f"{self.name} must be finite numbers with the shape {shape}.")
        return array.tolist()


def describe_labels(labels: Data) -> dict[str, Any]:
    """The labels' names and colours, in the order given."""
    colors = label_colors(labels)
    return {"labels": [str(y) for y in labels], "colors": [colors[y] for y in labels]}


def rounded(values: Data) -> Any:
    """Lists of six significant digits, which is more than a figure shows and keeps a page small."""
    return np.vectorize(lambda x: float(f"{x:.6g}"), otypes=[float])(values).tolist()
