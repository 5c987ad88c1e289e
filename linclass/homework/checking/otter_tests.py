"""Running one question's Otter tests on a student's names, with messages that hold no test code."""

import doctest
import inspect
import io
import linecache
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from textwrap import fill
from typing import Any

from linclass.homework.checking.from_scratch import LibraryWatch
from linclass.homework.checking.hints import Oversights, is_blank
from linclass.homework.checking.otter_formats import load
from linclass.homework.checking.usual_settings import usual_settings

_LONGEST_MESSAGE = 1000
_Watch = Callable[[Callable[..., Any]], Callable[..., Any]]


@dataclass(frozen=True)
class Outcome:
    """One test of a question. It passed if there is no `hint`."""

    title: str
    hidden: bool
    points: float
    hint: str = ""
    voids_question: bool = False
    undefined_name: bool = False  # it failed for want of a name, which a skipped cell may define


@dataclass(frozen=True)
class _Result:
    hint: str = ""
    undefined_name: bool = False


def describe_failures(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Each distinct hint once, under the first test that gave it."""
    seen = {""}
    for outcome in outcomes:
        if outcome.hint not in seen:
            seen.add(outcome.hint)
            yield f"  ✗ {outcome.title} (hidden)" if outcome.hidden else f"  ✗ {outcome.title}"
            for line in outcome.hint.splitlines():
                yield fill(line, 88, initial_indent="    ", subsequent_indent="    ")


def untried(tests: str) -> list[Outcome]:
    """The question's tests, in order, before any has failed."""
    outcomes = []
    for number, case in enumerate(load(tests).cases, 1):
        name = f"check {number}" if isinstance(case.body, str) else case.body.__name__
        title = name.removeprefix("test_").replace("_", " ")
        outcomes.append(Outcome(title, case.hidden, case.points))
    return outcomes


def run_tests(
    tests: str, names: dict[str, Any], allowed: Sequence[str] | None
) -> Iterator[Outcome]:
    for case, outcome in zip(load(tests).cases, untried(tests), strict=True):
        library, oversights = LibraryWatch(allowed or []), Oversights(names)
        watches: list[_Watch] = [oversights.watch]
        if allowed is not None:
            watches.insert(0, library.watch)
        run = _run_doctest if isinstance(case.body, str) else _run_function
        with usual_settings():
            result = run(case, names, watches)
        hint = result.hint
        if hint and oversights.hint:
            hint = f"{oversights.hint}\n{hint}"
        if hint and case.failure_message:
            hint = f"{case.failure_message}\n{hint}"
        if library.complaint:
            yield replace(outcome, hint=library.complaint[:_LONGEST_MESSAGE], voids_question=True)
        else:
            hint = hint[:_LONGEST_MESSAGE]
            yield replace(outcome, hint=hint, undefined_name=result.undefined_name)


def settle(outcomes: Sequence[Outcome], all_or_nothing: bool) -> list[Outcome]:
    """Let a failure that costs the whole question fail its other tests too."""
    fatal = next((o for o in outcomes if o.voids_question or (all_or_nothing and o.hint)), None)
    if fatal is None:
        return list(outcomes)
    # Gradescope shows a public test's hint at once, so it must not repeat a hidden one's.
    secret = fatal.hidden and not fatal.voids_question
    public = "This question is all or nothing, and a hidden check fails." if secret else fatal.hint
    return [replace(o, hint=fatal.hint if o.hidden else public) for o in outcomes]


def score(outcomes: Sequence[Outcome]) -> float:
    return round(sum(outcome.points for outcome in outcomes if not outcome.hint), 4)


def _watched(answer: Any, watches: Sequence[_Watch]) -> Any:
    if callable(answer) and not inspect.isclass(answer):
        for watch in watches:
            answer = watch(answer)
    return answer


def _run_function(case: Any, names: dict[str, Any], watches: Sequence[_Watch]) -> _Result:
    arguments = {}
    for name in inspect.signature(case.body).parameters:
        if name != "env" and name not in names:
            hint = f"There is no `{name}`. Keep that name, and run the cell that defines it."
            return _Result(hint, undefined_name=True)
        answer = names if name == "env" else names[name]
        if is_blank(answer):
            hint = f"`{name}` is not written yet. Replace the three dots, and run its cell."
            return _Result(hint)
        arguments[name] = _watched(answer, watches)
    try:
        case.body(**arguments)
    except (Exception, SystemExit) as error:
        return _explain(error, names)
    return _Result()


def _run_doctest(case: Any, names: dict[str, Any], watches: Sequence[_Watch]) -> _Result:
    own = {k: v for k, v in names.items() if inspect.isfunction(v) and v.__globals__ is names}
    watched = names | {name: _watched(function, watches) for name, function in own.items()}
    test = doctest.DocTestParser().get_doctest(case.body, watched, "the check", None, None)
    report = io.StringIO()
    with redirect_stderr(io.StringIO()):
        if not doctest.DocTestRunner(verbose=False).run(test, out=report.write).failed:
            return _Result()
    if case.hidden:
        return _Result("The result is not the expected one.")
    return _Result(report.getvalue().replace(doctest.DocTestRunner.DIVIDER, "").strip())


def _explain(error: BaseException, names: dict[str, Any]) -> _Result:
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is names]
    if frames:
        code, number = frames[-1][0].f_code, frames[-1][1]
        line = linecache.getline(code.co_filename, number).strip()
        hint = f"Your {code.co_name} raised {what}\nat the line: {line}"
        # Not its subclass UnboundLocalError, which no other cell could mend.
        return _Result(hint, undefined_name=type(error) is NameError)
    if isinstance(error, AssertionError):
        return _Result(str(error).strip() or "The result is not the expected one.")
    hint = f"The check could not use your answer ({what}). Reread what it must take and return."
    return _Result(hint)
