"""Filling one column of the instructor's own Canvas or Moodle gradebook."""

import re
from collections import Counter
from pathlib import Path

from linclass._tables.messages import some
from linclass._tables.names import normalized, words
from linclass._tooling.outputs import write_file
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.downloads import Student
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.reports import write_reports
from linclass.homework.grading.sheets import Sheet, as_csv, number, read_sheet, shown

_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*[(（]\d+[)）]\s*")
_CANVAS_NAMES = ["Student", "ID", "SIS User ID", "SIS Login ID"]


def export(graded: Path, gradebook: Path, out: Path, column: str | None, scale: bool) -> None:
    folder = Folder(graded)
    assignment, grades = folder.assignment(), write_reports(Markbook(folder))
    _refuse_unfinished(grades, graded)
    if out.resolve() in (gradebook.resolve(), (graded / "marks.csv").resolve()):
        raise HomeworkError(f"--out would overwrite {out.name}. Name a new file.")
    expected = "Canvas's Student and ID, or the columns of Moodle's grading worksheet"
    sheet = read_sheet(gradebook, lambda row: _is_canvas(row) or bool(_moodle_grade(row)), expected)
    book = _Canvas(sheet) if _is_canvas(sheet.header) else _Moodle(sheet)
    target = book.grade_column(column, assignment.name)
    most = assignment.most
    theirs = book.maximum(target) or most
    if theirs != most and not scale:
        raise HomeworkError(
            f"{sheet.header[target]} is out of {shown(theirs)} in {gradebook}, and the assignment "
            f"is out of {shown(most)}. Add --scale to convert the marks."
        )
    places = _places(book, [grade.record.student for grade in grades])
    if not places:
        raise HomeworkError(f"None of the students is in {gradebook}. Is it this course's?")
    marks = [row[column] for row in sheet.rows for column in book.mark_columns(target)]
    commas = any(re.fullmatch(r"\d+,\d+", cell.strip()) for cell in marks)
    filled = [g for g in grades if g.total is not None and g.record.student in places]
    for grade in filled:
        mark = shown((grade.total or 0) * theirs / most)
        book.students[places[grade.record.student]][target] = mark.replace(
            ".", "," if commas else "."
        )
    write_file(out, as_csv([sheet.header, *sheet.rows], sheet.delimiter))
    print(f"Marks filled in under “{sheet.header[target]}” in {out}: {len(filled)}.")
    absent = [book.name(row) for i, row in enumerate(book.students) if i not in places.values()]
    for title, names in {
        "Not matched to one row of the gradebook": [
            g.record.student.name for g in grades if g.record.student not in places
        ],
        "Not graded, so left as they were": [
            f"{g.record.student.name}: {g.status}" for g in grades if g.total is None
        ],
        "No submission, so left as they were": absent,
        "Late, with no penalty applied": [g.record.student.name for g in filled if g.record.late],
    }.items():
        if names:
            print(f"{title}:", *names, sep="\n  ")


def _refuse_unfinished(grades: list[Grade], graded: Path) -> None:
    if any(grade.pending for grade in grades):
        raise HomeworkError("The grading was interrupted. Run `linclass homework grade` again.")
    waiting = [f"{g.record.student.name} {name}" for g in grades for name in g.unmarked]
    if waiting:
        raise HomeworkError(
            f"Written answers with no mark in {graded / 'marks.csv'} ({len(waiting)}): "
            f"{some(waiting, 3)}. An empty answer needs a 0."
        )


def _is_canvas(header: list[str]) -> bool:
    return {"student", "id"} <= set(map(normalized, header))


def _moodle_grade(header: list[str]) -> list[int]:
    """In any language, the grade's heading recurs in “Last modified (grade)”."""
    within = {
        normalized(word) for heading in header for word in re.findall(r"[(（](.+)[)）]", heading)
    }
    return [i for i, heading in enumerate(header) if normalized(heading) in within]


class _Canvas:
    service = "Canvas"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.students = [row for row in sheet.rows if self.number(row)]

    def name(self, row: list[str]) -> str:
        return row[self.sheet.column("Student") or 0]

    def number(self, row: list[str]) -> str:
        return normalized(row[self.sheet.column("ID") or 0])

    def aliases(self, row: list[str]) -> list[str]:
        return [row[i] for i in map(self.sheet.column, _CANVAS_NAMES) if i is not None]

    def mark_columns(self, column: int) -> list[int]:
        return [i for i, h in enumerate(self.sheet.header) if _CANVAS_ASSIGNMENT.fullmatch(h)]

    def maximum(self, column: int) -> float | None:
        rows = [row for row in self.sheet.rows if not self.number(row)]
        return next(filter(None, (number(row[column]) for row in rows)), None)

    def grade_column(self, chosen: str | None, assignment: str) -> int:
        header = self.sheet.header
        titles = {i: m[1] for i, h in enumerate(header) if (m := _CANVAS_ASSIGNMENT.fullmatch(h))}
        if chosen:
            found = [
                i
                for i, h in enumerate(header)
                if normalized(chosen) in (normalized(h), normalized(titles.get(i, h)))
            ]
        else:
            found = [i for i, title in titles.items() if _names_it(title, assignment)]
            if not found and len(titles) == 1:  # the only one, if it has no marks to spoil
                found = [i for i in titles if not any(row[i].strip() for row in self.students)]
        if len(found) == 1:
            return found[0]
        if titles:
            choices = ", ".join(f"“{header[i]}”" for i in found or titles)
            raise HomeworkError(f"Say with --column which assignment to fill in: {choices}.")
        self.sheet.add_column(chosen or assignment)  # Canvas makes a new assignment of it
        return len(header) - 1


def _names_it(title: str, assignment: str) -> bool:
    """Whether a title such as “Homework 2: naive Bayes” is that of hw2."""
    parts, name = (
        re.findall(r"[^\W\d_]+|[1-9]\d*", " ".join(words(t)).replace("homework", "hw"))
        for t in (title, assignment)
    )
    return parts[: len(name)] == name


class _Moodle:
    service = "Moodle"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.students = sheet, sheet.rows
        self.identifier = sheet.column("Identifier") or 0

    def name(self, row: list[str]) -> str:
        return row[self.sheet.column("Full name") or self.identifier + 1]

    def number(self, row: list[str]) -> str:
        return re.sub(r"\D", "", row[self.identifier])

    def aliases(self, row: list[str]) -> list[str]:
        ids = [row[i] for i in [self.sheet.column("ID number")] if i is not None]
        return [self.name(row), *ids, *(cell for cell in row if "@" in cell)]

    def mark_columns(self, column: int) -> list[int]:
        """The grade's, and its maximum's if there is one."""
        beside = self.sheet.column("Maximum grade") or column + 1
        return [column, beside] if beside < len(self.sheet.header) else [column]

    def maximum(self, column: int) -> float | None:
        beside = self.mark_columns(column)[1:]
        return next((number(row[i]) for row in self.students for i in beside), None)

    def grade_column(self, chosen: str | None, assignment: str) -> int:
        column = self.sheet.column(chosen) if chosen else _moodle_grade(self.sheet.header)[0]
        if column is None:
            raise HomeworkError(
                f"There is no column {chosen}, only {', '.join(self.sheet.header)}."
            )
        return column


def _places(book: _Canvas | _Moodle, students: list[Student]) -> dict[Student, int]:
    """Each student's row, where it is the only one that fits and no other student fits it."""
    keys = [
        {_key(part) for alias in book.aliases(row) for part in (alias, alias.partition("@")[0])}
        for row in book.students
    ]
    places = {}
    for student in students:
        if student.service == book.service:
            rows = [i for i, row in enumerate(book.students) if book.number(row) == student.number]
        else:
            name = _key(student.name.removesuffix(f" ({student.number})"))
            rows = [i for i, row_keys in enumerate(keys) if name and name in row_keys]
        if len(rows) == 1:
            places[student] = rows[0]
    claims = Counter(places.values())
    return {student: row for student, row in places.items() if claims[row] == 1}


def _key(name: str) -> tuple[str, ...]:
    """Family names come first in some places and last in others."""
    return tuple(sorted(words(name)))
