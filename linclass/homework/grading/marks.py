"""marks.csv, which belongs to the instructor. We add rows and columns to it, and change no cell."""

from dataclasses import dataclass

from linclass._tables.names import normalized
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Assignment, Folder
from linclass.homework.grading.sheets import Sheet, as_csv, as_text, number, read_sheet, shown


@dataclass(frozen=True)
class Marks:
    written: dict[str, float | None]
    override: float | None
    comment: str


def update_marks(folder: Folder, assignment: Assignment, students: list[str]) -> dict[str, Marks]:
    """Give every student a row and every written question a column, and read what is entered."""
    path, sheet = folder.path / "marks.csv", Sheet(["student"], [])
    if path.exists():
        sheet = read_sheet(
            path, lambda row: "student" in map(normalized, row), "a column `student`"
        )
    size = len(sheet.header), len(sheet.rows)
    headings = [*assignment.written, "override", "comment"]
    for heading in ["student", *headings]:
        if list(map(normalized, sheet.header)).count(normalized(heading)) > 1:
            raise HomeworkError(f"{path} has two columns named {heading}. Rename one.")
        if sheet.column(heading) is None:
            sheet.add_column(heading)
    rows = _rows_by_student(sheet, students, folder)
    for student in students:
        if student not in rows:
            rows[student] = [""] * len(sheet.header)
            rows[student][sheet.column("student") or 0] = as_text(student)
            sheet.rows.append(rows[student])
    if (len(sheet.header), len(sheet.rows)) != size:
        folder.write("marks.csv", as_csv([sheet.header, *sheet.rows], sheet.delimiter))

    def entered(student: str, heading: str, most: float) -> float | None:
        cell = rows[student][sheet.column(heading) or 0].strip()
        if cell and not ((mark := number(cell)) is not None and 0 <= mark <= most):
            raise HomeworkError(
                f"In {path}, {student} has {cell!r} under {heading}, "
                f"where a mark from 0 to {shown(most)} belongs."
            )
        return number(cell)

    return {
        student: Marks(
            {name: entered(student, name, assignment.points[name]) for name in assignment.written},
            entered(student, "override", assignment.most),
            rows[student][sheet.column("comment") or 0].strip(),
        )
        for student in students
    }


def _rows_by_student(sheet: Sheet, students: list[str], folder: Folder) -> dict[str, list[str]]:
    rows: dict[str, list[str]] = {}
    for row in sheet.rows:
        cell = row[sheet.column("student") or 0]
        matches = [name for name in students if as_text(name) == cell] or [
            name for name in students if _same_in_a_spreadsheet(name, cell)
        ]
        if len(matches) != 1 or matches[0] in rows:
            fault = "two rows for" if len(matches) == 1 else "a row that fits no one student:"
            raise HomeworkError(
                f"{folder.path / 'marks.csv'} has {fault} {cell!r}. "
                "Each student needs one row, with the name as it is in grades.csv."
            )
        rows[matches[0]] = row
    return rows


def _same_in_a_spreadsheet(name: str, cell: str) -> bool:
    """A spreadsheet drops a leading apostrophe, and turns 007 into 7."""
    return normalized(name).lstrip("'0") == normalized(cell).lstrip("'0")
