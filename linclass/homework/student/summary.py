"""The notebook's last cell: what passes, what is blank, and which file to hand in."""

import sys
from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

from linclass.homework.student import public_checks, unfinished


def summary(assignment: str, coded: Sequence[str], written: Mapping[str, int | None]) -> None:
    """Run the public checks again, look for blank written answers, and name the file to hand in.

    The code is judged as the kernel has it now, and the written answers as they were last saved.

    Args:
        assignment: The assignment's name, by which a renamed notebook is found.
        coded: The questions that have public checks.
        written: For each written question, how many text cells its prompt has, or None if it has
            no cell for an answer in words.
    """
    if public_checks.grading:
        return
    from linclass.homework.student import saved_notebook  # nbformat is slow to import

    if coded:
        print("Code, as it was last run (public checks only):")
    for question in coded:
        _say(f"  {_verdict(question, sys._getframe(1).f_globals)}")
    print()
    for line in saved_notebook.report(assignment, written):
        _say(line)


def _verdict(question: str, names: dict[str, Any]) -> str:
    waiting = unfinished.current()
    if question not in public_checks.latest:
        return f"? {question}: not checked. Run its check cell, and then this one."
    last = public_checks.latest[question]
    outcomes = public_checks.outcomes_of(last.tests, names, last.allowed)
    passed = sum(not outcome.hint for outcome in outcomes)
    tally = f"{question}: {passed} of {len(outcomes)} checks pass"
    if passed == len(outcomes):
        return f"✓ {tally}"
    if waiting and (blank := list(filter(waiting.unwritten, waiting.answers.get(question, [])))):
        return f"✗ {tally}; not written yet: {', '.join(blank)}"
    if last.all_passed:
        return f"✗ {tally}. All did at its check cell, so a name that it uses has changed since."
    return f"✗ {tally}; failing: {', '.join(o.title for o in outcomes if o.hint)}"


def _say(line: str) -> None:
    indent = "    " if line.startswith(" ") else ""
    print(fill(line, 88, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False))
