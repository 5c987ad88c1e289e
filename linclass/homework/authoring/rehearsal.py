"""Running a master before its release: as the grader, as its author and as a student would."""

import ast
import re
from textwrap import shorten

import nbformat
from nbformat import NotebookNode
from otter.assign.utils import is_ignore_cell

from linclass.homework.authoring.master import Master
from linclass.homework.checking import otter_tests
from linclass.homework.checking.syntax import statements
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.running.grade_notebook import grade_cells, outcomes_of, steps_of
from linclass.homework.running.limits import Limits
from linclass.homework.running.run import Run, cell_name
from linclass.homework.running.submitted_notebook import cells_of
from linclass.homework.running.supervisor import carry_out

_HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
_NUMPY_SCALAR = re.compile(r"np\.(?:int|float)64\((.*?)\)")
_IF_MEANT = "A cell that is meant to fail needs the tag raises-exception."


def rehearse(master: Master, limits: Limits) -> list[str]:
    """Raise an error that says what no longer holds, or else return what is worth telling."""
    cells = nbformat.read(master.path, as_version=4).cells
    may_fail = {cell.source.strip() for cell in cells if _may_fail(cell)}
    # The grader's limits are not for the experiments, which it skips.
    ample = Limits(max(limits.seconds, 300), max(limits.megabytes, 4000))
    try:
        check_solution(master, limits)
        claims = _check_claims(master, cells, ample)
        _check_filled_copy(master, may_fail, ample)
        warnings = _try_blank_copy(master, may_fail, ample)
    except Ungradable as error:
        raise HomeworkError(f"The master cannot be run: {error}. Nothing was written.") from error
    held = f"Its assertions hold ({claims})." if claims else "It has no assertions to check."
    return [f"The master and the students' copy run to their ends. {held}", *warnings]


def check_solution(master: Master, limits: Limits) -> None:
    outcomes, notes, _ = grade_cells(master, cells_of(master.solution), limits)
    for name, each in outcomes.items():
        if failures := list(otter_tests.describe_failures(each)):
            lines = [f"The master's own solution fails {name}, so nothing was written.", *failures]
            raise HomeworkError("\n".join([*lines, *notes]))


def _check_claims(master: Master, cells: list[NotebookNode], limits: Limits) -> int:
    """Run every cell of the master, and count the assertions in its `## Ignore ##` cells."""
    run = Run([], master.path.parent, master.grader_files)
    origins: list[tuple[NotebookNode, str, str]] = []  # each step's cell, its place and its text
    heading, claims = "", 0
    for number, cell in enumerate(cells, 1):
        if cell.cell_type == "markdown" and (headings := _HEADING.findall(cell.source)):
            heading = f", under “{headings[-1]}”"
        if cell.cell_type != "code" or not cell.source.strip():
            continue
        place = f"Cell {number}{heading}"
        block = statements(cell.source) if is_ignore_cell(cell) else []
        for statement in block:  # a step each, so that every false claim is named
            origins.append((cell, place, f"`{shorten(ast.unparse(statement), 200)}`"))
            claims += _show_values(statement)
            run.steps.append(ast.unparse(statement))
        if not block:
            origins.append((cell, place, cell_name(cell.source)))
            run.steps.append(cell.source)
    lines = []
    for number, fault in carry_out(run, limits).faults().items():
        cell, place, text = origins[number]
        if _may_fail(cell):
            continue
        if not (is_ignore_cell(cell) and fault.startswith("raised AssertionError")):
            lines += [f"  {place}: {text} {fault}", _IF_MEANT]
            break  # what fails after this may only follow from it
        found = _NUMPY_SCALAR.sub(r"\1", fault.partition(":")[2])
        lines.append(f"  {place}: {text} no longer holds.{found}")
    if lines:
        raise HomeworkError("\n".join(["The master fails, so nothing was written.", *lines]))
    return claims


def _show_values(statement: ast.stmt) -> int:
    """Make each assertion say what it compared, if it has no message. Return how many there are."""
    assertions = [node for node in ast.walk(statement) if isinstance(node, ast.Assert)]
    for assertion in assertions:
        if assertion.msg is None and isinstance(test := assertion.test, ast.Compare):
            sides = ", ".join(f"({ast.unparse(side)})" for side in [test.left, *test.comparators])
            message = f"'It compared ' + ' with '.join(f'{{side}}' for side in [{sides}]) + '.'"
            assertion.msg = ast.parse(message, mode="eval").body
    return len(assertions)


def _check_filled_copy(master: Master, may_fail: set[str], limits: Limits) -> None:
    """It lacks the master's private cells and files, on which a cell or a check may have relied."""
    steps = steps_of(master, cells_of(master.solution))
    run = carry_out(Run(steps, master.path.parent, master.student_files), limits)
    start = "The students' copy fails even with the right answers, so nothing was written."
    if fault := _first_fault(run, may_fail):
        raise HomeworkError(f"{start}\n  In it, {fault}\n{_IF_MEANT}")
    for name, each in outcomes_of(master, run).items():
        if failures := list(otter_tests.describe_failures([o for o in each if not o.hidden])):
            raise HomeworkError("\n".join([start, f"The public checks of {name} say:", *failures]))


def _try_blank_copy(master: Master, may_fail: set[str], limits: Limits) -> list[str]:
    """An error that the answers mend is a nuisance, and no reason to refuse the master."""
    code = [cell.source for cell in master.student.cells if cell.cell_type == "code"]
    run = Run([*filter(str.strip, code)], master.path.parent, master.student_files, as_student=True)
    fault = _first_fault(carry_out(run, limits), may_fail)
    return [f"Warning: until the answers are written, {fault}"] if fault else []


def _first_fault(run: Run, may_fail: set[str]) -> str | None:
    for number, fault in run.faults().items():
        if isinstance(step := run.steps[number], str) and step.strip() not in may_fail:
            return f"{cell_name(step)} {fault}"
    return None


def _may_fail(cell: NotebookNode) -> bool:
    return "raises-exception" in cell.metadata.get("tags", [])
