"""The public checks, as a student runs them."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from linclass.homework.checking.otter_formats import load
from linclass.homework.checking.otter_tests import Outcome, describe_failures, run_tests, settle


@dataclass(frozen=True)
class Checked:
    tests: str
    allowed: Sequence[str] | None
    all_passed: bool


grading = False  # set by the grader, which runs the checks itself
latest: dict[str, Checked] = {}  # by question, for the summary to run again


def check(question: str, tests: str, allowed: Sequence[str] | None = None) -> None:
    """Run a question's public tests on the notebook's names, and print what they found.

    Args:
        question: The question's name.
        tests: The source of an Otter test file.
        allowed: For a question to be answered from scratch, the names in `linclass` and
            scikit-learn that it may still call. None allows them all.
    """
    if grading:
        return
    outcomes = outcomes_of(tests, sys._getframe(1).f_globals, allowed)
    passed = sum(not outcome.hint for outcome in outcomes)
    latest[question] = Checked(tests, allowed, passed == len(outcomes))
    print(f"{question}: {passed} of {len(outcomes)} public checks pass.")
    for line in describe_failures(outcomes):
        print(line)
    if passed == len(outcomes):
        print("The hidden checks use other inputs, so reread the question for cases not tried.")


def outcomes_of(tests: str, names: dict[str, Any], allowed: Sequence[str] | None) -> list[Outcome]:
    return settle(list(run_tests(tests, names, allowed)), load(tests).all_or_nothing)
