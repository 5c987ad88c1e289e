"""Comparing a reader's function with the right one, and with the usual wrong ones."""

import copy
import inspect
import io
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

Function = Callable[..., Any]
Case = dict[str, Any]

_UNFINISHED = "Replace each ... with your own code."
_BLANK = re.compile(r"(?m)^[^#\n]*\.\.\.")


@dataclass(frozen=True)
class Task:
    """What a reader's function is held to.

    Attributes:
        right: A right answer.
        cases: Its arguments by name and in order, with the easiest case first.
        mistakes: Wrong answers, each with the words that name its mistake.
        train: Trains with the reader's function, and says how that went.
        errors: What an exception of each kind usually means here.
        changes: The arguments that it changes. If there are any, what it returns is ignored.
    """

    right: Function
    cases: Sequence[Case]
    mistakes: Mapping[Function, str]
    train: Callable[[Function], str]
    errors: Mapping[type[Exception], str] = field(default_factory=dict)
    changes: Sequence[str] = ()


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    report: str


def judge(task: Task, function: Function) -> Verdict:
    """An exception in the reader's code is passed on, with a note on what it was given."""
    try:
        outcomes = [_explained_outcome(task, function, case) for case in task.cases]
    except Exception as error:
        if isinstance(error, TypeError) and "ellipsis" in str(error):
            return Verdict(False, f"Not yet. {_UNFINISHED}")
        raise
    for case, outcome in zip(task.cases, outcomes, strict=True):
        wanted = _outcome(task, task.right, case)
        if wrong := [name for name in wanted if not _same(outcome[name], wanted[name])]:
            lines = [f"Not yet. {_diagnosis(task, function, outcomes, wrong)}", "", _given(case)]
            lines += [_difference(name, outcome[name], wanted[name]) for name in wrong]
            return Verdict(False, "\n".join(lines))
    with redirect_stdout(io.StringIO()):  # a print that helps on a few cases would run 10,000 times
        return Verdict(True, f"Right on all {len(task.cases)} small cases.\n{task.train(function)}")


def _outcome(task: Task, function: Function, case: Case) -> Case:
    """What it returns, and what has become of its arguments."""
    arguments = copy.deepcopy(case)
    result = function(*arguments.values())
    return arguments if task.changes else {"the result": result, **arguments}


def _explained_outcome(task: Task, function: Function, case: Case) -> Case:
    try:
        return _outcome(task, function, case)
    except Exception as error:
        if hint := task.errors.get(type(error)):
            error.add_note(hint)
        error.add_note(f"\n{_given(case)}")
        raise


def _diagnosis(task: Task, function: Function, outcomes: list[Case], wrong: list[str]) -> str:
    if _has_blank(function):
        return _UNFINISHED
    for mistaken, hint in task.mistakes.items():
        theirs = [_outcome(task, mistaken, case) for case in task.cases]
        if all(map(_same, outcomes, theirs)):
            return hint
    for name in task.changes:
        if all(map(_same, (each[name] for each in outcomes), (each[name] for each in task.cases))):
            return f"{name} has not changed. Store each new value in it, as {name}[key] = value."
    if spoilt := [name for name in wrong if name not in [*task.changes, "the result"]]:
        return f"Your function changes {spoilt[0]}, which it should only read."
    if not task.changes and all(outcome["the result"] is None for outcome in outcomes):
        return "Your function returns nothing. It needs a return statement."
    return "Work through this case by hand, and compare each step with your code."


def _has_blank(function: Function) -> bool:
    try:
        return bool(_BLANK.search(inspect.getsource(function)))
    except (OSError, TypeError):  # it was typed at Python's prompt, or is not a plain function
        return False


def _same(a: Any, b: Any) -> bool:
    """In a dict, a key that is absent stands for zero."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return all(_same(a.get(key, 0), b.get(key, 0)) for key in {*a, *b})
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6)
    return bool(a == b)


def _difference(name: str, got: Any, wanted: Any) -> str:
    if not (isinstance(got, Mapping) and isinstance(wanted, Mapping)):
        return f"{name} should be {_shown(wanted)}, but is {_shown(got)}"
    values = {key: (got.get(key, 0), wanted.get(key, 0)) for key in [*wanted, *got]}
    lines = [_difference(repr(key), *both) for key, both in values.items() if not _same(*both)]
    return "\n  ".join([f"in {name},", *lines])


def _given(case: Case) -> str:
    return "\n".join(["Given", *(f"  {name} = {_shown(value)}" for name, value in case.items())])


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = sorted(f"{key!r}: {_shown(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)
