"""Noticing an answer that is blank, unfinished, or without its `return`."""

import ast
import dis
import inspect
from collections.abc import Callable
from functools import wraps
from textwrap import dedent
from typing import Any

from linclass.homework.checking.syntax import has_gap


def is_blank(answer: object) -> bool:
    """By its compiled code, since its source may be gone."""
    if not inspect.isfunction(answer):
        return answer is ...
    return _instructions(answer) <= _BLANK_INSTRUCTIONS


def _instructions(function: Callable[..., Any]) -> set[tuple[int, str]]:
    return {(step.opcode, repr(step.argval)) for step in dis.get_instructions(function)}


def _blank() -> None:
    """Each way to do nothing, for which each version of Python has its own instructions."""
    ...
    pass
    ...


_BLANK_INSTRUCTIONS = _instructions(_blank)


class Oversights:
    """Watches the student's functions during one test, for a cause that the test cannot name."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.hint = ""

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function that ends with its `return` is left as it is, for a test to inspect."""
        original = inspect.unwrap(function)
        if not (inspect.isfunction(original) and original.__globals__ is self.names):
            return function
        name, tree = original.__name__, _definition(original)
        if tree and has_gap(tree):
            hint, unfinished = f"`{name}` still has three dots where code belongs.", True
        elif tree and isinstance(tree.body[-1], ast.Return):
            return function
        else:
            hint = f"`{name}` returned None. If it should give a result, you forgot a `return`."
            unfinished = False

        @wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            if unfinished:
                self.hint = hint
            if (result := function(*arguments, **options)) is None:
                self.hint = hint
            return result

        return watched


def _definition(function: Callable[..., Any]) -> ast.FunctionDef | None:
    try:
        tree = ast.parse(dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError, IndexError):
        return None
    return tree if isinstance(tree, ast.FunctionDef) else None
