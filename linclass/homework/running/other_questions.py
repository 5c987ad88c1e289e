"""Noticing that a notebook was handed out with other questions than those being graded.

Anybody can edit a notebook, so what it says is passed on, and never changes a maximum.
"""

from collections.abc import Iterable

from linclass.homework.authoring.master import Master
from linclass.homework.authoring.student_notebook import LEFT_OUT
from linclass.homework.running.submitted_notebook import Cell, cells_under


def counted_but_absent(master: Master, cells: list[Cell]) -> list[str]:
    """The questions that count, and that the notebook says it leaves out."""
    claimed = {name for cell in cells for name in LEFT_OUT.findall(cell.source)}
    return [question.name for question in master.questions if question.name in claimed]


def present_but_left_out(master: Master, cells: list[Cell]) -> list[str]:
    return [name for name in master.left_out if cells_under(cells, name)]


def earning_nothing(left_out: Iterable[str]) -> str:
    """For a student, who may have had the whole notebook."""
    return f"Not set, or dropped, so work there earns nothing: {', '.join(left_out)}"


def other_questions(master: Master, cells: list[Cell]) -> list[str]:
    looks = []
    if absent := counted_but_absent(master, cells):
        looks.append(
            f"the notebook says that it leaves out {', '.join(absent)}. Those points still count. "
            f"If you assigned it so, grade again with {master.without(absent)}"
        )
    if extra := present_but_left_out(master, cells):
        looks.append(
            f"the notebook has {', '.join(extra)}, which this grading leaves out. "
            "Work there earns nothing"
        )
    return looks
