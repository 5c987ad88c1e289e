"""Telling the user how a long fit is going, and warning them at their own line of code."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any

from tqdm import tqdm

PATIENCE = 3  # seconds before progress is shown unasked
_LINE: ContextVar[Any] = ContextVar("line", default=None)
_LIBRARIES = {"linclass", "sklearn", "joblib", "numpy", "contextlib"}


@contextmanager
def show_progress() -> Iterator[None]:
    """Inside `with show_progress():`, vectorizing and training keep one line up to date.

    An optimizer shows its residual, which has to fall to its `tol`. In a notebook or a terminal the
    line appears by itself after three seconds, unless the environment has TQDM_DISABLE=1.
    """
    with progress_line():
        yield


@contextmanager
def progress_if_slow() -> Iterator[None]:
    """As a decorator, on whatever may take long."""
    in_notebook = any(kind.__module__ == "ipykernel.iostream" for kind in type(sys.stdout).__mro__)
    # A notebook shows stderr in red, as if something had gone wrong.
    screen = sys.stdout if in_notebook else sys.stderr
    with progress_line(file=screen, delay=PATIENCE, leave=False, wanted=in_notebook or _is_tty()):
        yield


@contextmanager
def progress_line(wanted: bool = True, **options: Any) -> Iterator[None]:
    """The line that `report` writes on, unless a caller has one already."""
    if not wanted or _LINE.get() is not None:
        yield
        return
    with tqdm(bar_format="{elapsed} {desc}", miniters=1, **options) as line:
        before = _LINE.set(line)
        try:
            yield
        finally:
            _LINE.reset(before)


def report(news: str | None) -> None:
    """With None, only the clock moves on."""
    if (line := _LINE.get()) is not None:
        if news is not None:
            line.set_description_str(news, refresh=False)
        line.update()


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Point at the nearest line that is the user's, however deep in a pipeline we are."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in _LIBRARIES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def _is_tty() -> bool:
    return hasattr(sys.stderr, "isatty") and sys.stderr.isatty()
