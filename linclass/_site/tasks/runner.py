"""Running a reader's code. This file is sent to their browser, with a part of linclass."""

import json
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from io import TextIOBase

_FILE = "<your code>"
_MOST_PRINTED = 10_000  # characters
_NOT_ON_THE_PAGE = (
    "This page has Python's standard library, linclass.textbook and linclass.exercises. "
    "For anything else, use the chapter's notebook."
)


class _Printed(TextIOBase):
    """Passes text on at once, so that it can be read while a loop is still running."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room = show, _MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            self._show(text[: self._room])
            self._room -= len(text)
            if self._room <= 0:
                self._show("\n… The rest of what your code prints is left out.")
        return len(text)


def run(code: str, name: str, show: Callable[[str], object]) -> str:
    """As JSON: whether the function `name` is `right`, a `report`, and the `line` of any error."""
    for module in [each for each in sys.modules if each.partition(".")[0] == "linclass"]:
        del sys.modules[module]  # so that no run depends on what an earlier one changed
    exercises = import_module("linclass.exercises")
    result = {"right": False, "report": f"Nothing was checked. End your code with try_out({name})."}

    def try_out(function: Callable[..., object]) -> None:
        task = exercises.task_for(function)
        verdict = exercises.judge(task, function)
        result.update(right=verdict.is_right and function.__name__ == name, report=verdict.report)

    vars(exercises)["try_out"] = try_out
    linecache.cache[_FILE] = (len(code), None, code.splitlines(keepends=True), _FILE)
    printed = _Printed(show)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(code, _FILE, "exec"), {"__name__": "__main__"})
    except BaseException as error:  # exit() too
        return json.dumps({"right": False, **_explained(error)})
    return json.dumps(result)


def _explained(error: BaseException) -> dict[str, object]:
    """With the last line of the reader's that ran, and none of ours."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == _FILE]
    parts = list(traceback.TracebackException.from_exception(error).format_exception_only())
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        lines, parts = [error.lineno], parts[-1:]
    if isinstance(error, ImportError):
        parts.append(_NOT_ON_THE_PAGE)
    return {"report": "".join(parts).strip()[:_MOST_PRINTED], "line": lines[-1] if lines else None}
