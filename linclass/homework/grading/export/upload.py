"""Filling one column of the instructor's own Canvas or Moodle gradebook."""

import re
from dataclasses import dataclass, field

from linclass._tables.names import normalized
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export.gradebook import Gradebook, Person, Place
from linclass.homework.grading.folder import Assignment
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.sheets import as_csv, number, shown

_EXCUSED, _NOT_AVAILABLE = "ex", "n/a"


@dataclass
class Upload:
    heading: str
    out_of: float
    content: bytes = b""
    filled: int = 0
    replaced: int = 0
    looks: list[str] = field(default_factory=list)  # about no one submission


def fill(
    gradebook: Gradebook,
    assignment: Assignment,
    grades: list[Grade],
    places: dict[str, Place],
    scale: bool,
) -> Upload:
    """Whatever is replaced or left out is added to the grades' looks."""
    sheet, column = gradebook.sheet, gradebook.grade_column(assignment.name)
    most = assignment.most
    theirs = gradebook.maximum(column) or most
    upload = Upload(sheet.header[column], theirs)
    if theirs != most and not scale:
        raise HomeworkError(
            f"{upload.heading} is out of {shown(theirs)} in the gradebook, and the assignment "
            f"is out of {shown(most)}. Add --scale to convert the marks."
        )
    if gradebook.maximum(column) is None:
        upload.looks.append(
            f"“{upload.heading}” has no maximum. The marks are out of {shown(most)}"
        )
    numbers = [row[i] for row in sheet.rows for i in gradebook.number_columns(column)]
    point = "," if any(re.fullmatch(r"\d+,\d+", cell.strip()) for cell in numbers) else "."
    for grade in grades:
        for person in places[grade.record.student.name].people:
            if grade.total is None:
                grade.looks.append(f"has no total, so {person.name} {_stays(person, column)}")
                continue
            mark = shown(assignment.scaled(grade.total, theirs)).replace(".", point)
            if obstacle := gradebook.obstacle(person, column):
                grade.looks.append(f"the upload may not change {person.name}: {obstacle}")
            grade.looks += _enter(upload, person, column, mark)
    placed = {person for place in places.values() for person in place.people}
    upload.looks += [
        f"no submission is placed with {person.name}, who {_stays(person, column)}"
        for person in gradebook.people
        if person not in placed
    ]
    kept = gradebook.upload_columns(column)
    rows = ([row[i] for i in kept] for row in [sheet.header, *sheet.rows])
    upload.content = as_csv(rows, sheet.delimiter)
    return upload


def _enter(upload: Upload, person: Person, column: int, mark: str) -> list[str]:
    old = person.cells[column].strip()
    if normalized(old) == _EXCUSED:
        return [f"{person.name} is excused, so EX stays in place of {mark}"]
    person.cells[column] = mark
    upload.filled += 1
    if normalized(old) in ("", _NOT_AVAILABLE) or number(old) == number(mark):
        return []
    upload.replaced += 1
    return [f"the gradebook's mark for {person.name} is replaced: {old} -> {mark}"]


def _stays(person: Person, column: int) -> str:
    return f"keeps {mark}" if (mark := person.cells[column].strip()) else "gets no mark"
