"""grades.csv, each student's feedback, and the summary of the class."""

import zlib
from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from textwrap import shorten

from linclass.homework.checking import otter_tests
from linclass.homework.grading.folder import Assignment, Folder, Record
from linclass.homework.grading.marks import Marks, update_marks
from linclass.homework.grading.sheets import as_csv, as_text, shown


@dataclass(frozen=True)
class Grade:
    record: Record
    marks: Marks
    points: dict[str, float | None]  # empty if the notebook has no marks
    pending: bool  # its grading was interrupted

    @property
    def unmarked(self) -> list[str]:
        waiting = [name for name, points in self.points.items() if points is None]
        return waiting if self.marks.override is None else []

    @property
    def total(self) -> float | None:
        if self.marks.override is not None or not self.points:
            return self.marks.override
        return sum(points or 0 for points in self.points.values())

    @property
    def status(self) -> str:
        parts = ["not graded yet" if self.pending else self.record.refusal or "graded"]
        if self.record.late:
            parts.append("late")
        if self.record.remark:
            parts.append(self.record.remark)
        if self.marks.override is not None:
            parts.append("total overridden")
        if self.unmarked:
            parts.append(f"to mark: {' '.join(self.unmarked)}")
        return "; ".join(parts)


def write_reports(folder: Folder) -> list[Grade]:
    """Put the stored results together with the marks entered so far."""
    assignment, records = folder.assignment(), folder.records()
    marks = update_marks(folder, assignment, [record.student.name for record in records])
    grades = [_grade(record, marks[record.student.name], assignment) for record in records]
    most = shown(assignment.most)
    rows = [["student", "status", *assignment.points, "total", "max"]]
    for grade in grades:
        points = [shown(grade.points.get(name)) for name in assignment.points]
        name, status = as_text(grade.record.student.name), as_text(grade.status)
        rows.append([name, status, *points, shown(grade.total), most])
    _replace_grades(folder, as_csv(rows))
    feedback = {f"feedback/{g.record.file_stem}.txt": _feedback(g, assignment) for g in grades}
    folder.renew(feedback | {"summary.txt": summary(grades, assignment)})
    return grades


def _replace_grades(folder: Folder, content: bytes) -> None:
    """If somebody typed into the last one, keep it: it may hold marks."""
    sheet, ours = folder.path / "grades.csv", folder.path / "results" / "grades-as-written"
    written = ours.read_bytes() if ours.exists() else content
    if sheet.exists() and (edited := sheet.read_bytes()) != written:
        name = f"grades-edited-{zlib.crc32(edited):08x}.csv"
        folder.write(name, edited)
        print(f"grades.csv was changed, and is kept as {name}. Only marks.csv counts.")
    folder.write("grades.csv", content)
    folder.write("results/grades-as-written", content)


def _grade(record: Record, marks: Marks, assignment: Assignment) -> Grade:
    pending = record.graded_with != assignment.graded_with
    points: dict[str, float | None] = {}
    if not (pending or record.refusal):
        earned = {name: otter_tests.score(each) for name, each in record.outcomes.items()}
        points = {name: (marks.written | earned).get(name) for name in assignment.points}
    return Grade(record, marks, points, pending)


def _feedback(grade: Grade, assignment: Assignment) -> str:
    lines = [f"{assignment.name}: {grade.record.student.name}", f"Status: {grade.status}"]
    if grade.total is not None:
        label = "Total so far" if grade.unmarked else "Total"
        lines.append(f"{label}: {shown(grade.total)} of {shown(assignment.most)}")
    for name, points in grade.points.items():
        lines += [
            "",
            f"{name}: {shown(points) or 'not marked'} of {shown(assignment.points[name])}",
        ]
        lines += otter_tests.describe_failures(grade.record.outcomes.get(name, []))
    if grade.record.notes:
        lines += ["", "When your notebook was run from the top:"]
        lines += [f"  {note}" for note in grade.record.notes]
    if grade.marks.comment:
        lines += ["", f"Comment: {grade.marks.comment}"]
    return "\n".join(lines) + "\n"


def summary(grades: list[Grade], assignment: Assignment) -> str:
    """The questions from the most missed down, each with its commonest hint."""
    graded = [grade for grade in grades if grade.points]
    lines = [f"{assignment.name}: {len(graded)} of {len(grades)} submissions graded."]
    lines += [f"  {g.record.student.name}: {g.status}" for g in grades if not g.points]
    questions = []
    for name, most in assignment.points.items():
        earned = [points for grade in graded if (points := grade.points[name]) is not None]
        if not earned:
            continue
        short = sum(points < most for points in earned)
        text = f"\n{name}: mean {fmean(earned):.1f} of {shown(most)}; "
        text += f"{short} of {len(earned)} lost points"
        firsts = (
            next((o.hint for o in g.record.outcomes.get(name, []) if o.hint), "") for g in graded
        )
        for hint, count in Counter(filter(None, firsts)).most_common(2):
            text += f"\n  {count} × {shorten(hint, 160, placeholder='…')}"
        questions.append((fmean(earned) / (most or 1), text))
    lines += [text for _, text in sorted(questions, key=lambda question: question[0])]
    # A student's own error message must not steer the terminal.
    return "".join(c if c.isprintable() or c == "\n" else " " for c in "\n".join(lines)) + "\n"
