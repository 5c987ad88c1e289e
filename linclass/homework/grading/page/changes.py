"""Checking a change that the page sends, and entering it. Sending one twice does no harm."""

from contextlib import suppress

from linclass.homework.grading.marks.markbook import Mark, Markbook
from linclass.homework.grading.marks.rubric import Item
from linclass.homework.grading.marks.sheet import BELONGS_TO, COMMENT, LATE, NO, OVERRIDE, YES
from linclass.homework.grading.page.roster import Roster
from linclass.homework.grading.page.state import Json, work_of
from linclass.homework.grading.sheets import number, shown

_LONGEST_TEXT = 20_000


class Refused(Exception):
    """The marker can mend it. The page keeps what was typed, and shows the message."""


def enter(book: Markbook, change: Json) -> None:
    {"mark": _mark, "item": _item, "comment": _comment}[change["kind"]](book, change)


def _mark(book: Markbook, change: Json) -> None:
    record, column = Roster(book).records.get(change["student"]), change["column"]
    if record is None:
        raise Refused("This student is no longer in the grading folder.")
    student, mark = record.student.name, _read(change["mark"])
    if change["work"] != work_of(book, student, column):
        raise Refused("This work was graded again while you marked it. Read it, and confirm.")
    _check(book, student, column, mark)
    # An earlier try may have reached the disk though its reply was lost. It is no other marker's.
    own = [mark]
    for tried in change["tried"]:
        with suppress(Refused):
            own.append(_read(tried))
    seen = {str(id) for id in change["seen"]} | {
        entry.id
        for entry in book.journal.current(("mark", student, column))
        if Mark(entry.value["points"], tuple(entry.value["items"]), entry.value["text"]) in own
    }
    book.enter(student, column, mark, seen)


def _read(typed: Json) -> Mark:
    points = _points(typed["points"]) if typed["points"].strip() else None
    return Mark(points, tuple(sorted(map(_text, typed["items"]))), _text(typed["text"]))


def _check(book: Markbook, student: str, column: str, mark: Mark) -> None:
    assignment = book.assignment
    limits = assignment.points | {OVERRIDE: assignment.most}
    if column not in [*limits, COMMENT, LATE, BELONGS_TO]:
        raise Refused(f"The assignment no longer has {column}.")
    if column == LATE and mark.text not in (YES, NO, ""):
        raise Refused("Work is either late or not.")
    if mark.points is None:
        return
    # Beside ticked items, points may be a deduction.
    least, most = -limits[column] if mark.items else 0, limits[column]
    if not least <= mark.points <= most:
        raise Refused(f"The points must be from {shown(least)} to {shown(most)}.")
    if book.earned(student, column) not in (None, mark.points) and not mark.text:
        raise Refused("Give a reason for changing the checks’ points. The student will read it.")


def _item(book: Markbook, change: Json) -> None:
    question, id = _question(book, change), _text(change["id"])
    if change["remove"]:
        book.remove_item(question, id)
        return
    text, points = " ".join(_text(change["text"]).split()), _points(change["points"])
    most = book.assignment.points[question]
    if not text:
        raise Refused("Say what earns this item. The student will read it.")
    if abs(points) > most:
        raise Refused(f"An item’s points must be from {shown(-most)} to {shown(most)}.")
    book.set_item(question, Item(id, text, points))


def _comment(book: Markbook, change: Json) -> None:
    book.keep_comment(_question(book, change), _text(change["text"]), bool(change["keep"]))


def _question(book: Markbook, change: Json) -> str:
    if change["column"] not in book.assignment.points:
        raise Refused(f"The assignment no longer has {change['column']}.")
    return change["column"]


def _points(typed: str) -> float:
    if (points := number(typed.replace("−", "-"))) is None:
        raise Refused(f"The points must be a number, such as 2 or 1.5, not “{typed[:20]}”.")
    return points


def _text(typed: str) -> str:
    if len(typed) > _LONGEST_TEXT:
        raise Refused(f"The text is over the limit of {_LONGEST_TEXT:,} characters.")
    return typed.strip().encode(errors="replace").decode()  # JSON allows half a surrogate pair
