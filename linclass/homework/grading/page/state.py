"""All that the page shows but the answers themselves, as JSON."""

from typing import Any

from linclass.homework.grading.marks.grades import Grade, class_looks, grade_of
from linclass.homework.grading.marks.markbook import Mark, Markbook
from linclass.homework.grading.marks.rubric import Item
from linclass.homework.grading.marks.sheet import BELONGS_TO, COMMENT, LATE, OVERRIDE
from linclass.homework.grading.page.rendering import markdown, markdown_line
from linclass.homework.grading.page.roster import Roster, digest

Json = dict[str, Any]


def state_of(book: Markbook, roster: Roster) -> Json:
    assignment = book.assignment
    return {
        "folder": digest(book.folder.path.resolve(), assignment.name),
        "assignment": assignment.name,
        "most": assignment.most,
        "names": roster.names,
        "looks": [*roster.about_files(assignment.looks), *class_looks(book)],
        "questions": [_question(book, name) for name in assignment.points],
        "students": [student_state(book, roster, id) for id in roster.records],
    }


def work_of(book: Markbook, student: str, column: str) -> str:
    """Changes with what a mark is given for: the notebook, and the checks' result."""
    return digest(book.records[student].notebook, book.earned(student, column))


def as_typed(mark: Mark) -> Json:
    """As the page's fields hold it."""
    points = "" if mark.points is None else f"{mark.points:.10g}"
    return {"points": points, "items": list(mark.items), "text": mark.text}


def _question(book: Markbook, name: str) -> Json:
    assignment = book.assignment
    return {
        "name": name,
        "most": assignment.points[name],
        "written": name in assignment.written,
        "prompt": markdown(assignment.prompts.get(name, "")),
        "model": markdown(assignment.rubrics.get(name, "")),
        "comments": book.comments(name),
        "items": [
            _item(item)
            | {
                "versions": [
                    _item(version.value) | {"by": version.by, "at": version.at}
                    for version in book.item_versions(name, item.id)
                ],
            }
            for item in book.items(name)
        ],
    }


def _item(item: Item) -> Json:
    return vars(item) | {"html": markdown_line(item.text)}


def student_state(book: Markbook, roster: Roster, id: str) -> Json:
    record = roster.records[id]
    grade = grade_of(book, record.student.name)
    columns = [*book.assignment.points, OVERRIDE, COMMENT, LATE]
    if roster.names:
        columns.append(BELONGS_TO)
    about_files = [look for look in grade.looks if look in [record.remark, *record.doubts]]
    others = [
        roster.masked(look)
        for look in grade.looks
        if look not in about_files and not any(page in look for page in record.similar)
    ]
    return {
        "id": id,
        "label": roster.label(record),
        "graded": bool(grade.points),
        "status": roster.masked(grade.status),
        "total": grade.total,
        "late": grade.late,
        "waived": grade.waived,
        "looks": [*others, *roster.about_files(about_files)],
        "similar": [
            {"text": roster.masked(sentence), "page": digest(page)}
            for page, sentence in record.similar.items()
        ],
        "cells": {column: _cell(book, grade, column) for column in columns},
    }


def _cell(book: Markbook, grade: Grade, column: str) -> Json:
    student = grade.record.student.name
    return {
        "points": grade.points.get(column),
        "earned": book.earned(student, column),
        "outdated": column in grade.outdated,
        "work": work_of(book, student, column),
        "seen": book.seen(student, column),
        "versions": [
            {"mark": as_typed(mark), "points": book.points(column, mark), "by": by, "at": at}
            for mark, by, at in book.marks(student, column)
        ],
    }
