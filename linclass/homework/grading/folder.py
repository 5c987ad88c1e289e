"""The grading folder: what is stored about the assignment, and about each student."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any

from linclass._tooling.outputs import not_ours, write_files
from linclass.homework.authoring.master import Master
from linclass.homework.checking.otter_tests import Outcome
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.intake.student import Student

FORMAT = 2  # the fields of Record, Student, Outcome and Assignment are stored by their names
_PARTS = ["grades.csv", "marks.csv", "summary.txt", "needs-a-look.txt", "changed-totals.txt"]
_PARTS += ["feedback", "marking", "results", "similar", "submissions", "written"]


@dataclass
class Record:
    """One student's submission, and its result if `graded_with` is not empty."""

    student: Student
    notebook: str = ""  # our copy, within the folder; empty if there is none
    late: bool = False
    remark: str = ""  # on which of several files was taken
    refusal: str = ""  # why it has no marks
    graded_with: str = ""  # a digest of the tests and the limits
    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the student
    looks: list[str] = field(default_factory=list)  # for the instructor: guesses and oddities
    similar: dict[str, str] = field(default_factory=dict)  # a sentence for each side-by-side page
    files: dict[str, str] = field(default_factory=dict)  # our copy of each, by its downloaded name

    @property
    def file_stem(self) -> str:
        """A name that is safe in any file system, and is no other student's in any letter case."""
        name = self.student.name
        safe = re.sub(r"\W+", "_", name).strip("_")[:50]
        return f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Assignment:
    """As much of the master as the reports, the marking page and the gradebook need."""

    name: str
    points: dict[str, float]
    written: list[str]
    graded_with: str
    # A folder of format 1 lacks the rest until it is graded again.
    prompts: dict[str, str] = field(default_factory=dict)
    rubrics: dict[str, str] = field(default_factory=dict)
    handed_out: list[dict[str, Any]] = field(default_factory=list)  # the notebook's cells
    looks: list[str] = field(default_factory=list)  # about files that are no student's

    def is_current(self, record: Record) -> bool:
        return record.graded_with == self.graded_with

    @property
    def most(self) -> float:
        return sum(self.points.values())


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def begin(self, master: Master, graded_with: str) -> None:
        """Make this the folder of the master's assignment, unless it is already another's."""
        name = master.name or master.path.stem
        points = {question.name: question.points for question in master.questions}
        if (self.path / "assignment.json").exists():
            stored_name = self.assignment().name
            renamed = not master.name and points.keys() == self.assignment().points.keys()
            if stored_name != name and not renamed:
                raise HomeworkError(
                    f"{self.path} holds {stored_name}, not {name}. Choose another --out."
                )
        elif taken := [name for name in _PARTS if (self.path / name).exists()]:
            raise HomeworkError(
                f"{self.path} has files that are not ours: {', '.join(taken)}. "
                "Choose another --out."
            )
        assignment = Assignment(
            name,
            points,
            [question.name for question in master.written],
            graded_with,
            prompts={question.name: question.prompt for question in master.questions},
            rubrics={question.name: question.rubric for question in master.written},
            handed_out=master.student.cells,
        )
        self._save("assignment.json", vars(assignment))

    def assignment(self) -> Assignment:
        if not (self.path / "assignment.json").is_file():
            raise HomeworkError(f"{self.path} was not written by `linclass homework grade`.")
        return Assignment(**self._load(self.path / "assignment.json"))

    def records(self) -> list[Record]:
        records = []
        for stored in map(self._load, self.path.glob("results/*.json")):
            outcomes = {q: [Outcome(**o) for o in each] for q, each in stored["outcomes"].items()}
            stored.update(student=Student(**stored["student"]), outcomes=outcomes)
            records.append(Record(**stored))
        return sorted(records, key=lambda r: (r.student.name.casefold(), r.student.name))

    def save(self, record: Record) -> None:
        stored = asdict(record)
        for outcome in chain.from_iterable(stored["outcomes"].values()):
            del outcome["undefined_name"]  # needed only during the run, and not in format 1
        self._save(f"results/{record.file_stem}.json", stored)

    def keep(self, record: Record, content: bytes) -> str:
        """Store a copy of a submission beside any earlier ones, and return its name."""
        name = f"submissions/{record.file_stem}-{hashlib.sha256(content).hexdigest()[:8]}.ipynb"
        if self.at(name).exists() and self.at(name).read_bytes() != content:
            self._set_aside([name])
        self.write(name, content)
        return name

    def at(self, name: str) -> Path:
        return self.path / _on_disk(name)

    def renew(self, reports: Mapping[str, bytes | str]) -> None:
        """Write files that must be up to date, but first keep any that somebody may have edited."""
        files = {_on_disk(name): _encoded(content) for name, content in reports.items()}
        doubtful = not_ours(self.path, files)
        self._set_aside(
            [
                name
                for name in reports
                if _on_disk(name) in doubtful
                and self.at(name).read_bytes() != files[_on_disk(name)]
            ]
        )
        write_files(self.path, files, known=doubtful)

    def _set_aside(self, names: list[str]) -> None:
        for name in names:
            content, path = self.at(name).read_bytes(), PurePosixPath(name)
            self.write(f"kept/{path.with_stem(f'{path.stem}-{zlib.crc32(content):08x}')}", content)
        if names:
            listed = f"{names[0]} and {len(names) - 1} more" if len(names) > 1 else names[0]
            print(f"Written anew: {listed}. What you may have edited is in {self.path / 'kept'}.")

    def write(self, name: str, content: bytes | str) -> None:
        """All at once, so that an interruption leaves the old file or the new one."""
        path = self.at(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.part")
        draft.write_bytes(_encoded(content))
        try:
            draft.replace(path)
        except PermissionError as error:
            raise HomeworkError(f"Cannot replace {path}. Close it, and run this again.") from error

    def _save(self, name: str, content: dict[str, Any]) -> None:
        self.write(name, json.dumps({"format": FORMAT} | content, indent=1))

    def _load(self, path: Path) -> dict[str, Any]:
        try:
            stored = json.loads(path.read_bytes())
            found = int(stored.pop("format"))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise HomeworkError(
                f"{path} is damaged, or is not ours. Move it away, and grade again."
            ) from error
        if found > FORMAT:
            raise HomeworkError(f"{path} has format {found}, which needs a newer linclass.")
        return stored


def _encoded(content: bytes | str) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _on_disk(name: str) -> str:
    """The same bytes in every locale, even one that lacks the letters of a student's name."""
    return os.fsdecode(name.encode())
