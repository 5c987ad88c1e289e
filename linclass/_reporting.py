"""A line that says how far a long fit has come."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

_LINE: ContextVar[Any] = ContextVar("line", default=None)


@contextmanager
def show_progress() -> Iterator[None]:
    """Inside `with show_progress():`, vectorizing and training keep one line up to date.

    An optimizer shows its residual, which has to fall to its `tol`.
    """
    with tqdm(bar_format="{elapsed} {desc}", miniters=1) as line:
        before = _LINE.set(line)
        try:
            yield
        finally:
            _LINE.reset(before)


def report(news: str) -> None:
    if (line := _LINE.get()) is not None:
        line.set_description_str(news, refresh=False)
        line.update()
