"""What a student is told about their mark. A grade's looks, and its remark, are not for them."""

from pathlib import PurePosixPath

from linclass.homework.checking import otter_tests
from linclass.homework.grading.folder import Assignment
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.sheets import shown
from linclass.homework.running.other_questions import earning_nothing


def feedback_text(grade: Grade, assignment: Assignment, out_of: float | None = None) -> str:
    """`out_of` is the maximum of the mark that is uploaded with it."""
    lines = _heading(grade, assignment)
    if grade.total is not None:
        label = "Total so far" if grade.unmarked else "Total"
        lines.append(f"{label}: {shown(grade.total)} of {shown(assignment.most)}")
    if grade.penalty:
        share = f"{shown(100 * grade.late_share)}% of {shown(grade.subtotal)}"
        lines.append(f"Late penalty: {shown(grade.penalty)}, which is {share}")
    if grade.total is not None and out_of and out_of != assignment.most:
        lines.append(f"Scaled: {shown(assignment.scaled(grade.total, out_of))} of {shown(out_of)}")
    if assignment.left_out:
        lines.append(earning_nothing(assignment.left_out))
    for name, points in grade.points.items():
        lines += [
            "",
            f"{name}: {shown(points) or 'not marked'} of {shown(assignment.points[name])}",
        ]
        outcomes = grade.record.outcomes.get(name, [])
        if outcomes and (earned := otter_tests.score(outcomes)) != points:
            lines.append(f"  Adjusted by hand. The checks gave {shown(earned)}.")
        lines += otter_tests.describe_failures(outcomes)
        lines += [f"  {item.points:+g} {item.text}" for item in grade.ticked.get(name, [])]
        if comment := grade.comments.get(name):
            lines.append(f"  Comment: {comment}")
    if grade.record.notes:
        lines += ["", "When your notebook was run from the top:"]
        lines += [f"  {note}" for note in grade.record.notes]
    if grade.comment:
        lines += ["", f"Comment: {grade.comment}"]
    return "\n".join(lines) + "\n"


def _heading(grade: Grade, assignment: Assignment) -> list[str]:
    record = grade.record
    status = ["not graded yet" if grade.pending else record.refusal or "graded"]
    if grade.late or grade.waived:
        status.append("late" if grade.late else "lateness waived")
    if grade.override is not None:
        status.append("total set by hand")
    if grade.belongs_to:  # the names in the download may be another student's
        return [assignment.name, f"Status: {'; '.join(status)}"]
    lines = [f"{assignment.name}: {record.student.name}", f"Status: {'; '.join(status)}"]
    graded = [name for name, copy in record.files.items() if copy == record.notebook]
    if graded and len(record.files) > 1:
        lines.append(f"Graded file: {PurePosixPath(graded[0]).name}")
    return lines
