"""Noticing when an answer that was to be written from scratch hands the work to a library."""

import sys
from collections.abc import Callable, Collection
from functools import wraps
from types import FrameType
from typing import Any

_LIBRARIES = {"linclass": "linclass", "sklearn": "scikit-learn"}


class LibraryWatch:
    """Wraps a student's functions, and keeps the first library call that they make."""

    def __init__(self, allowed: Collection[str]) -> None:
        self.allowed = allowed
        self.complaint = ""

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function, updated=())
        def watched(*arguments: Any, **options: Any) -> Any:
            before = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                result = function(*arguments, **options)
            finally:
                sys.settrace(before)
            return self.watch(result) if type(result) is type(watched) else result

        return watched

    def _on_call(self, frame: FrameType, event: str, argument: object) -> None:
        library = _library(frame)
        if not library or self.complaint or _module(frame) == __name__:
            return
        caller = frame.f_back
        while caller and _module(caller) != __name__:
            if _library(caller) or _module(caller).startswith("importlib"):
                return  # the library's own business, or an import that may never be used
            caller = caller.f_back
        if _module(frame) == "linclass":  # the package, handing out one of its names
            return
        owner, sparse = frame.f_locals.get("self"), sys.modules.get("scipy.sparse")
        if sparse and sparse.issparse(owner):  # our kind of matrix, which a check gave the answer
            return
        name = frame.f_code.co_name if owner is None else type(owner).__name__
        if name == "wrapper" and "func" in frame.f_locals:  # scikit-learn's argument checks
            name = frame.f_locals["func"].__name__
        if name not in self.allowed:
            may_use = ", ".join(["Python", "NumPy", "SciPy", *self.allowed])
            self.complaint = (
                f"Your answer calls {name} from {library}. This question asks you to write the "
                f"thing yourself, so such an answer earns nothing. You may use: {may_use}."
            )


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _library(frame: FrameType) -> str | None:
    return _LIBRARIES.get(_module(frame).partition(".")[0])
