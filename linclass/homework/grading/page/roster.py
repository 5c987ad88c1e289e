"""The students as the page knows them: by an id and a number, unless names are asked for."""

import hashlib
import re
from pathlib import PurePosixPath

from linclass.homework.grading.folder import Record
from linclass.homework.grading.marks.markbook import Markbook

_FILE_NAME = r"\S*\w\.(?i:ipynb|pdf|html?|zip|py|txt|docx?|png|jpe?g|heic)\b"
_WITHHELD = "There is a note on the files that were handed in. Show names to read it."


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


class Roster:
    """The order is not the alphabet's, and is the same in every marker's copy of the folder."""

    def __init__(self, book: Markbook, names: bool = False) -> None:
        self.names = names
        by_id = {digest(book.assignment.name, name): each for name, each in book.records.items()}
        self.records = dict(sorted(by_id.items()))
        self._numbered = {
            record.student.name: f"Student {number}"
            for number, record in enumerate(self.records.values(), 1)
        }
        self._stand_ins = {
            name: "[a file]"
            for record in self.records.values()
            for file in record.files
            for name in (file, PurePosixPath(file).name)
        } | self._numbered
        known = map(re.escape, sorted(self._stand_ins, key=len, reverse=True))
        self._telling = rf"(?<!\w)(?:{'|'.join([_FILE_NAME, *known])})(?!\w)"

    def label(self, record: Record) -> str:
        return record.student.name if self.names else self._numbered[record.student.name]

    def about_files(self, looks: list[str]) -> list[str]:
        """What is said of a download quotes its paths, where a name can take any form."""
        return looks if self.names or not looks else [_WITHHELD]

    def masked(self, sentence: str) -> str:
        """One of our own sentences, without the names of students and of their files."""
        if self.names:
            return sentence
        return re.sub(self._telling, lambda m: self._stand_ins.get(m[0], "[a file]"), sentence)
