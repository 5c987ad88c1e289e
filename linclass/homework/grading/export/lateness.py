"""Who counts as late, where an export is told or finds out."""

import re

from linclass._tables.messages import some
from linclass._tables.names import normalized
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export.gradebook import Place
from linclass.homework.grading.export.moodle import Moodle
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.marks.markbook import SHEET, Mark, Markbook
from linclass.homework.grading.marks.sheet import LATE, NO, YES
from linclass.homework.grading.sheets import shown

_WAIVER, _WORKSHEET = "--waive", "Moodle's worksheet"


def waive(book: Markbook, names: list[str]) -> None:
    for student in [_student_called(book, name) for name in names]:
        _enter(book, student, Mark(text=NO), _WAIVER)
        print(f"{student!r} does not count as late.")


def _student_called(book: Markbook, name: str) -> str:
    students = [record.student for record in book.records.values()]
    found = [each.name for each in students if each.name == name] or [
        each.name
        for each in students
        if normalized(name) in map(normalized, filter(None, [each.name, each.called, each.number]))
    ]
    if len(found) != 1:
        fault = f"could be {some(found)}" if found else "is no student here"
        raise HomeworkError(f"--waive {name!r} {fault}. Give the name as it is in grades.csv.")
    return found[0]


def give_way_to_the_sheet(book: Markbook) -> None:
    """What is typed into marks.csv after a waiver, or against the worksheet, is a correction."""
    for student in book.records:
        entries = book.journal.current(("mark", student, LATE))
        ours = [entry.id for entry in entries if entry.by in (_WAIVER, _WORKSHEET)]
        if ours and any(version.by == SHEET for version in book.marks(student, LATE)):
            book.enter(student, LATE, Mark(), seen=ours)


def follow_worksheet(book: Markbook, worksheet: Moodle, places: dict[str, Place]) -> None:
    """Moodle's download does not say what was late. Its worksheet does, in the user's language."""
    for student, place in places.items():
        if not place.people or any(v.by != _WORKSHEET for v in book.marks(student, LATE)):
            continue  # the instructor has said
        delays = [worksheet.delay(person) for person in place.people]
        delay = next(filter(None, delays), "")
        if all(re.search(r"\blate$", each, re.IGNORECASE) for each in delays):
            place.looks.append(f"counts as late, since Moodle's status says “{delay}”")
            if not book.mark(student, LATE):
                _enter(book, student, Mark(text=YES), _WORKSHEET)
        elif delay:
            place.looks.append(
                f"may be late: Moodle's status says “{delay}”. If so, put yes in marks.csv, in a "
                f"column “{LATE}”"
            )
        elif book.mark(student, LATE):
            place.looks.append("no longer counts as late: Moodle's status does not say so")
            _enter(book, student, Mark(), _WORKSHEET)


def _enter(book: Markbook, student: str, mark: Mark, by: str) -> None:
    marker, book.marker = book.marker, by
    book.enter(student, LATE, mark)
    book.marker = marker


def add_late_looks(grades: list[Grade], to_canvas: bool) -> list[str]:
    """Returns those about the whole class."""
    for grade in grades:
        if grade.penalty:
            grade.looks.append(
                f"late, less {shown(100 * grade.late_share)}%: "
                f"{shown(grade.subtotal)} -> {shown(grade.total)}"
            )
        elif grade.late and grade.total and grade.override is None:
            grade.looks.append("late, with no penalty applied")
    if to_canvas and any(grade.penalty for grade in grades):
        return [
            "If Canvas's own late policy is on, it will take a second penalty from the late marks. "
            "Turn it off in the gradebook's settings, or export with --late-penalty 0%"
        ]
    return []
