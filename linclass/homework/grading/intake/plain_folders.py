"""Finding the students among files that no service has named.

A student is a file's name, or a folder's. But a folder whose notebooks are named after different
people is a section, and is looked into.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from linclass._tables.names import words
from linclass.homework.errors import Ungradable
from linclass.homework.grading.intake.claim import Claim
from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.intake.uploads import Upload
from linclass.homework.running.submitted_notebook import cells_under, read_cells

_NOBODYS_NAME = re.compile(
    r"(hw|homework|assignment|notebooks?|untitled|ipynb|json|txt|copy|of|draft|final|first|second"
    r"|old|new|latest|backup|fixed|revised|version|v|attempt|submission|solutions?|answers?|done"
    r"|blank|my|code|src|work)?\d{0,2}"
)
_SECTION = re.compile(r"(?i)sec(tion)?[\W_]*(\d+|[a-z])")
# What somebody might hand in instead of a notebook.
_DOCUMENTS = {".pdf", ".html", ".htm", ".py", ".doc", ".docx", ".odt", ".zip", ".json", ""}

Entries = dict[PurePosixPath, list[Upload]]  # a folder's files and folders, with the files in each


class PlainFolders:
    def __init__(self, assignment: str, questions: list[str]) -> None:
        self.assignment, self.questions = assignment, questions

    def claims(self, uploads: list[Upload], root: PurePosixPath) -> list[Claim]:
        """Namesakes in different sections are told apart by their folders."""
        claims, sections = list(self._in_section(uploads, root)), defaultdict(set)
        for claim in claims:
            sections[claim.student].add(claim.home.parent)
        return [
            claim if len(sections[claim.student]) == 1 else _with_its_section(claim, root)
            for claim in claims
        ]

    def _in_section(self, uploads: list[Upload], section: PurePosixPath) -> Iterator[Claim]:
        entries = _entries(uploads, section)
        folders = {path: files for path, files in entries.items() if files[-1].path != path}
        sections = self._sections(folders)
        homes = {path.name: path for path in folders if path not in sections}
        for path, files in folders.items():
            if path in sections:
                yield from self._in_section([f for f in files if f.path != path], path)
            else:
                yield from (Claim(Student(path.name), file, path) for file in files)
        loose = [files[0] for path, files in entries.items() if path not in folders]
        homes |= {file.path.stem: file.path for file in loose if file.is_notebook}
        for file in loose:
            if name := file.path.stem if file.is_notebook else _owner(file.path, list(homes)):
                yield Claim(Student(name), file, file.path)

    def _sections(self, folders: Entries) -> set[PurePosixPath]:
        """One that names a single person is a section if it is called so, or most beside it are."""
        people = {path: self._people(files, path) for path, files in folders.items()}
        several = {path for path in folders if people[path] > 1}
        mostly = len(several) >= len(folders) / 2
        return several | {
            path
            for path in folders
            if people[path] == 1 and (mostly or _SECTION.fullmatch(path.name))
        }

    def _people(self, uploads: list[Upload], folder: PurePosixPath) -> int:
        """How many different people its notebooks seem to be named after."""
        entries = _entries([u for u in uploads if u.is_notebook and u.path != folder], folder)
        if len(entries) == 1 and (only := next(iter(entries))) != entries[only][0].path:
            inner = self._people(entries[only], only)
            if inner > 1:
                return inner
        if len(entries) > 1:  # a notebook of experiments is named after nobody
            homework = {p: each for p, each in entries.items() if not all(map(self._other, each))}
            entries = homework or entries
        common = {*words(self.assignment), *words(folder.name)}
        names = {
            frozenset(w for w in words(path.name) if not _NOBODYS_NAME.fullmatch(w)) - common
            for path in entries
        } - {frozenset()}
        return sum(not any(other < name for other in names) for name in names)

    def _other(self, upload: Upload) -> bool:
        """Whether it is a notebook with none of the questions."""
        with suppress(Ungradable):
            cells = read_cells(upload.read(), None)
            return not any(cells_under(cells, question) for question in self.questions)
        return False


def _entries(uploads: list[Upload], folder: PurePosixPath) -> Entries:
    entries, depth = defaultdict(list), len(folder.parts)
    for upload in uploads:
        entries[upload.path.parts[depth]].append(upload)
    return {folder / name: files for name, files in entries.items()}


def _owner(path: PurePosixPath, students: list[str]) -> str | None:
    """`ann.png` and `ann_photo.png` are ann's, but `ann_lee.pdf` may be somebody else's work."""
    if path.stem in students:
        return path.stem
    if path.suffix.lower() in _DOCUMENTS:
        return path.stem
    own = words(path.stem)
    fitting = [name for name in students if words(name) and own[: len(words(name))] == words(name)]
    return max(fitting, key=len, default=None)


def _with_its_section(claim: Claim, root: PurePosixPath) -> Claim:
    name = claim.home.parent.relative_to(root) / claim.student.name
    doubt = f"another folder also has a {claim.student.name}, who is taken for somebody else"
    return replace(claim, student=Student(str(name)), doubt=doubt)
