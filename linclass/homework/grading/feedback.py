"""What a student is told about their mark."""

from linclass.homework.checking import otter_tests
from linclass.homework.grading.folder import Assignment
from linclass.homework.grading.marks.grades import Grade
from linclass.homework.grading.sheets import shown


def feedback_text(grade: Grade, assignment: Assignment) -> str:
    lines = [f"{assignment.name}: {grade.record.student.name}", f"Status: {grade.status}"]
    if grade.total is not None:
        label = "Total so far" if grade.unmarked else "Total"
        lines.append(f"{label}: {shown(grade.total)} of {shown(assignment.most)}")
    if grade.penalty:
        lines.append(f"Late penalty: {shown(grade.penalty)}, from {shown(grade.subtotal)}")
    for name, points in grade.points.items():
        lines += [
            "",
            f"{name}: {shown(points) or 'not marked'} of {shown(assignment.points[name])}",
        ]
        lines += otter_tests.describe_failures(grade.record.outcomes.get(name, []))
        lines += [f"  {item.points:+g} {item.text}" for item in grade.ticked.get(name, [])]
        if comment := grade.comments.get(name):
            lines.append(f"  Comment: {comment}")
    if grade.record.notes:
        lines += ["", "When your notebook was run from the top:"]
        lines += [f"  {note}" for note in grade.record.notes]
    if grade.comment:
        lines += ["", f"Comment: {grade.comment}"]
    return "\n".join(lines) + "\n"
