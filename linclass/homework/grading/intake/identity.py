"""Recognizing a student whom the grading folder has under another name.

That happens when anonymity is lifted, a name is corrected, or Canvas picks another member of a
group. It also happens to the names that format 1 read wrongly. The marks are stored under the old
name, so it stays.
"""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from linclass.homework.errors import Ungradable
from linclass.homework.grading.folder import Record, is_copy_of
from linclass.homework.grading.intake.download import HandIn
from linclass.homework.grading.intake.student import Student


def recognized(students: dict[Student, HandIn], stored: list[Record]) -> dict[Student, HandIn]:
    """The same work, with each student named as the folder names them."""
    by_name = {record.student.name: record.student for record in stored}
    by_key = {_key(record.student): record.student for record in stored}
    found = {s: earlier for s in students if (earlier := by_key.get(_key(s), by_name.get(s.name)))}
    absent = [record for record in stored if record.student not in found.values()]
    result: dict[Student, HandIn] = {}
    for student, hand_in in students.items():
        known = found.get(student)
        if not known and (record := next((r for r in absent if _is(r, student, hand_in)), None)):
            absent.remove(record)
            known = replace(student, name=record.student.name, renamed=student.called)
        merged = result.setdefault(known or student, HandIn())
        merged.claims += hand_in.claims
        merged.doubts += hand_in.doubts
        if known and known.name != student.name:
            merged.doubts.append(f"is {student.name} in this download, and keeps the earlier name")
    return result


def _key(student: Student) -> tuple[str, str, str]:
    return student.service, student.number, student.called


def _is(record: Record, student: Student, hand_in: HandIn) -> bool:
    """Equal files alone prove nothing, since two students may both hand in the blank notebook."""
    before = record.student
    same_number = (before.service, before.number) == (student.service, student.number)
    for claim in hand_in.claims:
        path = claim.upload.path
        if record.files:
            same_file = claim.file_id and any(f"_{claim.file_id}_" in name for name in record.files)
            named = bool(same_file) and (before.is_anonymous or before.called == student.called)
        else:
            named = before.name in _names_in_format_1(path)
        if named or (same_number and student.number):
            with suppress(Ungradable):
                if not record.notebook or is_copy_of(record.notebook, claim.upload.read()):
                    return True
    return False


def _names_in_format_1(path: PurePosixPath) -> set[str]:
    """It went by the top of the path, or the next part if the top was a zip's only folder."""
    tops = path.parts[:2]
    as_canvas = (re.match(r"(?i)([^_]+)_(?:LATE_)?(\d+)_\d+_", top) for top in tops)
    return {*tops, path.stem, *(f"{match[1]} ({match[2]})" for match in as_canvas if match)}
