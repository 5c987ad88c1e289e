"""The public checks, as a student runs them."""

import sys
from collections.abc import Sequence

from linclass.homework._test_file import load
from linclass.homework._tests import describe_failures, run_tests, settle

grading = False  # set by the grader, which runs the checks itself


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
    outcomes = list(run_tests(tests, sys._getframe(1).f_globals, allowed))
    outcomes = settle(outcomes, load(tests).all_or_nothing)
    passed = sum(not outcome.hint for outcome in outcomes)
    print(f"{question}: {passed} of {len(outcomes)} public checks pass.")
    for line in describe_failures(outcomes):
        print(line)
    if passed == len(outcomes):
        print("The hidden checks use other inputs, so reread the question for cases not tried.")
