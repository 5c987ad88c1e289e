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
from linclass.homework.running.limits import Limits

FORMAT = 2  # the fields of the dataclasses here, of Student and of Outcome are stored by name
_PARTS = ["grades.csv", "marks.csv", "summary.txt", "needs-a-look.txt", "changed-totals.txt"]
_PARTS += ["feedback", "marking", "results", "similar", "submissions", "written"]


@dataclass(frozen=True)
class Candidate:
    """One of a student's notebooks that can be read."""

    name: str  # as it was downloaded
    late: bool = False
    newest: bool = True  # as far as the dates tell


@dataclass
class Record:
    """One student's submission, and its result if `graded_with` is not empty."""

    student: Student
    notebook: str = ""  # our copy, within the folder; empty if there is none
    late: bool = False
    remark: str = ""  # on which of several files was taken
    refusal: str = ""  # why it has no marks
    graded_with: str = ""  # a digest of the tests, and the class's limits
    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the student
    looks: list[str] = field(default_factory=list)  # for the instructor: guesses and oddities
    similar: dict[str, str] = field(default_factory=dict)  # a sentence for each side-by-side page
    files: dict[str, str] = field(default_factory=dict)  # our copy of each, by its downloaded name
    candidates: list[Candidate] = field(default_factory=list)
    notebook_count: int = 0  # with those that cannot be read
    doubts: list[str] = field(default_factory=list)  # those of `looks` that are about the download
    limits: dict[str, float] = field(default_factory=dict)  # where they are not the class's

    def take(self, candidate: Candidate) -> None:
        self.notebook, self.late = self.files[candidate.name], candidate.late
        if self.notebook_count > 1:
            name = PurePosixPath(candidate.name).name
            self.remark = f"took {name}, of {self.notebook_count} notebooks"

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
    looks: list[str] = field(default_factory=list)  # about no one student
    download_looks: dict[str, list[str]] = field(default_factory=dict)  # the same, by the download
    left_out: dict[str, float] = field(default_factory=dict)  # with the points that they had

    def is_current(self, record: Record) -> bool:
        return record.graded_with == self.graded_with

    @property
    def limits(self) -> Limits:
        given = re.search(r" (\S+) s (\S+) MB$", self.graded_with)
        return Limits(*map(float, given.groups())) if given else Limits()

    @property
    def most(self) -> float:
        return sum(self.points.values())

    @property
    def reduced_most(self) -> float | None:
        return self.most if self.left_out else None

    def scaled(self, total: float, out_of: float) -> float:
        return total * out_of / self.most if self.most else 0


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def begin(self, master: Master, graded_with: str) -> None:
        """Make this the folder of the master's assignment, unless it is already another's."""
        name = master.name or master.path.stem
        points = {question.name: question.points for question in master.questions}
        if stored := self.assignment() if self.is_begun else None:
            same_questions = {*points, *master.left_out} == {*stored.points, *stored.left_out}
            renamed = not master.name and same_questions
            if stored.name != name and not renamed:
                raise HomeworkError(
                    f"{self.path} holds {stored.name}, not {name}. Choose another --out."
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
            handed_out=list(master.handed_out),
            looks=stored.looks if stored else [],
            download_looks=stored.download_looks if stored else {},
            left_out=master.left_out,
        )
        self.save_assignment(assignment)

    @property
    def is_begun(self) -> bool:
        return (self.path / "assignment.json").exists()

    def save_assignment(self, assignment: Assignment) -> None:
        stored = dict(vars(assignment))
        if not assignment.left_out:
            del stored["left_out"]  # so that an earlier linclass can open the folder
        self._save("assignment.json", stored)

    def assignment(self) -> Assignment:
        if not (self.path / "assignment.json").is_file():
            raise HomeworkError(f"{self.path} was not written by `linclass homework grade`.")
        return Assignment(**self._load(self.path / "assignment.json"))

    def records(self) -> list[Record]:
        records = []
        for stored in map(self._load, self.path.glob("results/*.json")):
            outcomes = {q: [Outcome(**o) for o in each] for q, each in stored["outcomes"].items()}
            stored.update(student=Student(**stored["student"]), outcomes=outcomes)
            stored["candidates"] = [Candidate(**each) for each in stored.get("candidates", [])]
            records.append(Record(**stored))
        return sorted(records, key=lambda r: (r.student.name.casefold(), r.student.name))

    def save(self, record: Record) -> None:
        stored = asdict(record)
        for outcome in chain.from_iterable(stored["outcomes"].values()):
            del outcome["undefined_name"]  # needed only during the run, and not in format 1
        self._save(f"results/{record.file_stem}.json", stored)

    def keep(self, record: Record, content: bytes, suffix: str = ".ipynb") -> str:
        """Store a copy of a student's file beside any earlier ones, and return its name."""
        safe_suffix = suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,10}", suffix) else ""
        name = f"submissions/{record.file_stem}-{_digest(content)}{safe_suffix}"
        if self.at(name).exists() and self.at(name).read_bytes() != content:
            self._set_aside([name])
        self.write(name, content)
        return name

    def copies(self) -> set[Path]:
        """All that `keep` has stored."""
        return set(self.path.glob("submissions/*"))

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

    def remove(self, reports: list[str]) -> None:
        self.renew(dict.fromkeys(reports, ""))  # which first keeps any that was edited
        for name in reports:
            self.at(name).unlink()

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


def is_copy_of(kept: str, content: bytes) -> bool:
    """Whether `Folder.keep` gave this name to this content."""
    return PurePosixPath(kept).stem.endswith(_digest(content))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _encoded(content: bytes | str) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _on_disk(name: str) -> str:
    """The same bytes in every locale, even one that lacks the letters of a student's name."""
    return os.fsdecode(name.encode())
