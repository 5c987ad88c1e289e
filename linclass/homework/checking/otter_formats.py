"""Reading a test file in either of Otter's formats, without Otter, which a student may lack."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any


@dataclass(frozen=True)
class Case:
    body: Callable[..., object] | str  # a function of the notebook's names, or a doctest
    hidden: bool
    points: Any  # None only until the question's points are shared out
    failure_message: str | None


@dataclass(frozen=True)
class Suite:
    cases: list[Case]
    all_or_nothing: bool


def load(tests: str) -> Suite:
    module = ast.parse(tests)
    module.body = [each for each in module.body if not _imports_otter(each)]
    names: dict[str, Any] = {"test_case": _test_case}
    exec(compile(module, "<checks>", "exec"), names)
    if names["OK_FORMAT"]:
        question = names["test"]
        cases = [_doctest_case(each) for each in question["suites"][0]["cases"]]
    else:
        question, cases = names, [each for each in names.values() if isinstance(each, Case)]
    points = _shares(question.get("points"), [case.points for case in cases])
    cases = [replace(case, points=share) for case, share in zip(cases, points, strict=True)]
    return Suite(cases, question.get("all_or_nothing", False))


def _imports_otter(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "otter.test_files"


def _test_case(
    points: float | None = None, hidden: bool = False, failure_message: str | None = None, **_: Any
) -> Callable[[Callable[..., object]], Case]:
    return lambda function: Case(function, hidden, points, failure_message)


def _doctest_case(stored: dict[str, Any]) -> Case:
    code, hidden = dedent(stored["code"]), stored.get("hidden", True)
    return Case(code, hidden, stored.get("points"), stored.get("failure_message"))


def _shares(total: float | list[float | None] | None, stated: list[float | None]) -> list[float]:
    """The tests that state no points divide equally what the others leave of the total."""
    if isinstance(total, list):
        return _shares(None, total)
    taken = sum(points or 0 for points in stated)
    if total is None:
        total = taken or 1
    return [(total - taken) / stated.count(None) if each is None else each for each in stated]
