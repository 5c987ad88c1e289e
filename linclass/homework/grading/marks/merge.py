"""Taking in the marks that somebody entered in another copy of the grading folder."""

from pathlib import Path

from linclass._tables.messages import some
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.grades import disputed_rules
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.reports import report_looks, write_reports


def merge(graded: Path, copies: list[Path]) -> None:
    ours = Markbook(Folder(graded))
    others = [Markbook(Folder(copy)) for copy in copies]
    for theirs in others:
        if (theirs.assignment.name, theirs.assignment.points) != (
            ours.assignment.name,
            ours.assignment.points,
        ):
            raise HomeworkError(
                f"{theirs.folder.path} and {graded} differ in their assignment or its points. "
                "Grade both with the same master and --without, and merge again."
            )
    for theirs in others:
        new = theirs.journal.missing_from(ours.journal)
        ours.journal.add(new)
        marks = {entry.key for entry in new if entry.key[0] == "mark"}
        print(f"Marks taken from {theirs.folder.path}: {len(marks)}.")
        if absent := [name for name in theirs.records if name not in ours.records]:
            print(f"Only there: {some(absent)}. Their marks will count once you grade them here.")
    grades = write_reports(ours)
    report_looks(ours, grades)
    if conflicts := sum(len(grade.conflicts) for grade in grades) + len(disputed_rules(ours)):
        print(f"Conflicts: {conflicts}. `linclass homework mark` shows both sides of each.")
