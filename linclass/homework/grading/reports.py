"""grades.csv, the totals that changed, who needs a look, and the summary of the class."""

import csv
import io
import zlib
from collections import Counter
from datetime import datetime
from statistics import fmean
from textwrap import shorten

from linclass.homework.grading.feedback import feedback_text
from linclass.homework.grading.folder import Assignment, Folder
from linclass.homework.grading.marks.grades import Grade, class_looks, grades_in
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.sheets import as_csv, as_text, shown

_AS_WRITTEN = "results/grades-as-written"
_MANY = 3


def write_reports(book: Markbook) -> list[Grade]:
    """Put the stored results together with the marks entered so far."""
    folder, assignment, grades = book.folder, book.assignment, grades_in(book)
    most = shown(assignment.most)
    rows = [["student", "status", *assignment.points, "total", "max"]]
    for grade in grades:
        points = [shown(grade.points.get(name)) for name in assignment.points]
        name, status = as_text(grade.record.student.name), as_text(grade.status)
        rows.append([name, status, *points, shown(grade.total), most])
    _replace_grades(folder, rows)
    feedback = {f"feedback/{g.record.file_stem}.txt": feedback_text(g, assignment) for g in grades}
    folder.renew(feedback | {"summary.txt": summary(grades, assignment)})
    return grades


def report_looks(book: Markbook, grades: list[Grade]) -> None:
    """Print the one list of all that was guessed or is unusual, and keep it in the folder."""
    about = [("The whole class", look) for look in [*book.assignment.looks, *class_looks(book)]]
    about += _about_students(grades)
    lines = [f"  {who}: {' '.join(look.split())}" for who, look in about]
    text = printable("Needs a look:", *lines) if lines else "Nobody needs a look."
    book.folder.renew({"needs-a-look.txt": f"{text}\n"})
    print(text)


def _about_students(grades: list[Grade]) -> list[tuple[str, str]]:
    """What many have in common is said once, lest it bury the rest."""
    each = [(grade.record.student.name, look) for grade in grades for look in grade.looks]
    common = [look for look, count in Counter(look for _, look in each).items() if count > _MANY]
    together = [("; ".join(who for who, said in each if said == look), look) for look in common]
    return [(who, look) for who, look in each if look not in common] + together


def _replace_grades(folder: Folder, rows: list[list[str]]) -> None:
    """If somebody typed into the last one, keep it: it may hold marks."""
    sheet, ours, content = folder.at("grades.csv"), folder.at(_AS_WRITTEN), as_csv(rows)
    written = ours.read_bytes() if ours.exists() else content
    if sheet.exists() and (edited := sheet.read_bytes()) != written:
        name = f"grades-edited-{zlib.crc32(edited):08x}.csv"
        folder.write(name, edited)
        print(f"grades.csv was changed, and is kept as {name}. Marks there do not count.")
    folder.write("grades.csv", content)
    _report_changes(folder, list(csv.reader(io.StringIO(written.decode("utf-8-sig")))), rows)
    folder.write(_AS_WRITTEN, content)


def _report_changes(folder: Folder, before: list[list[str]], after: list[list[str]]) -> None:
    old, new = ({row[0]: row[-2] for row in rows[1:]} for rows in (before, after))
    changes = [
        f"  {name}: {total or 'none'} -> {new.get(name) or 'none'}"
        for name, total in old.items()
        if new.get(name, "") != total
    ]
    if changes:
        print(printable("Totals that changed:", *changes))
        with folder.at("changed-totals.txt").open("a", encoding="utf-8") as log:
            print(printable(f"{datetime.now():%Y-%m-%d %H:%M}", *changes), file=log)


def printable(*lines: str) -> str:
    """A student's name or error message must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in "\n".join(lines))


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
    return printable(*lines) + "\n"
