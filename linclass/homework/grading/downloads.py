"""Finding each student's notebook in a folder, or in a zip from Canvas or Moodle.

Nothing is unpacked, so a name inside a zip is never used as a path.
"""

import os
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from linclass._tables.files import CLUTTER
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.grading.intake.student import Student

MOST_BYTES, _MOST_FILES = 25_000_000, 20_000
_CANVAS = re.compile(r"([^_]+)_(LATE_)?(\d+)_(\d+)_.+", re.IGNORECASE)
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+(?:_.*)?")


@dataclass(frozen=True)
class Upload:
    path: PurePosixPath
    open: Callable[[], IO[bytes]]
    recency: tuple[float, ...]
    late: bool = False

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.path.name.lower()  # some browsers add .json or .txt

    def read(self) -> bytes:
        try:
            with self.open() as file:
                content = file.read(MOST_BYTES + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise Ungradable(f"the file could not be read ({type(error).__name__})") from error
        if len(content) > MOST_BYTES:
            raise Ungradable(f"the file is over the limit of {MOST_BYTES // 10**6} MB")
        return content


@contextmanager
def uploads_in(
    source: Path, leave_out: Path | None = None
) -> Iterator[dict[Student, list[Upload]]]:
    """Each student's files, the newest first."""
    if source.is_dir():
        paths = [p for p in sorted(source.rglob("*")) if p.is_file()]
        paths = [p for p in paths if not (leave_out and p.resolve().is_relative_to(leave_out))]
        students = _by_student([_from_disk(path, source) for path in paths], source)
        _refuse_a_class_in_a_subfolder(students, source)
        yield students
    elif not source.exists():
        raise HomeworkError(f"There is no file or folder {source}.")
    elif source.suffix.lower() != ".zip":
        yield _by_student([_from_disk(source, source.parent)], source)
    elif not zipfile.is_zipfile(source):
        raise HomeworkError(f"{source} is not a whole zip file. Download it again.")
    else:
        with zipfile.ZipFile(source) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            uploads = [
                Upload(_path(entry.filename), partial(archive.open, entry), entry.date_time)
                for entry in entries
            ]
            yield _by_student(_unwrapped(uploads), source)


def _refuse_a_class_in_a_subfolder(students: dict[Student, list[Upload]], source: Path) -> None:
    (student, files), *others = students.items()
    several = sum(file.is_notebook for file in files) > 1
    if several and not (others or student.service) and (source / student.name).is_dir():
        raise HomeworkError(
            f"All the notebooks are in {source / student.name}, which would count as one student. "
            "Name that folder instead or, if it is one student's, leave one notebook in it."
        )


def _path(name: str) -> PurePosixPath:
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.encode(errors="replace").decode()))
    return PurePosixPath(*(part for part in parts if part.strip(".")))


def _from_disk(path: Path, root: Path) -> Upload:
    name = path.relative_to(root).as_posix()
    with suppress(UnicodeError):  # a download's names are in UTF-8, whatever the locale says
        name = os.fsencode(name).decode()
    return Upload(_path(name), lambda: path.open("rb"), (path.stat().st_mtime,))


def _is_clutter(upload: Upload) -> bool:
    return not upload.path.parts or any(map(CLUTTER.fullmatch, upload.path.parts))


def _unwrapped(uploads: list[Upload]) -> list[Upload]:
    """Without the one folder that holds everything, if somebody zipped a folder."""
    uploads = [upload for upload in uploads if not _is_clutter(upload)]
    tops = {upload.path.parts[0] if upload.path.parent.name else "" for upload in uploads}
    if len(tops) != 1 or "" in tops or _MOODLE.fullmatch(top := tops.pop()):
        return uploads
    return [replace(upload, path=upload.path.relative_to(top)) for upload in uploads]


def _by_student(uploads: list[Upload], source: Path) -> dict[Student, list[Upload]]:
    uploads = [upload for upload in uploads if not _is_clutter(upload)]
    if len(uploads) > _MOST_FILES:
        raise HomeworkError(f"{source} has over {_MOST_FILES:,} files. Is it the right one?")
    # By majority, since one ordinary name such as ann_2026_10_final could pass for Canvas's.
    like_canvas = [upload for upload in uploads if _CANVAS.fullmatch(upload.path.parts[0])]
    canvas = len(like_canvas) > len(uploads) / 2
    found = defaultdict(list)
    for upload in uploads:
        top = upload.path.parts[0]
        if match := _MOODLE.fullmatch(top):
            student = Student(f"{match[1]} ({match[2]})", "Moodle", match[2])
        elif canvas and (match := _CANVAS.fullmatch(top)):
            student = Student(f"{match[1]} ({match[3]})", "Canvas", match[3])
            upload = replace(upload, recency=(int(match[4]),), late=bool(match[2]))
        else:
            student = Student(top if upload.path.parent.name else upload.path.stem)
        found[student].append(upload)
    if not any(upload.is_notebook for upload in uploads):
        raise HomeworkError(f"There is no notebook in {source}. If it holds a zip, name the zip.")
    newest_first = partial(sorted, key=lambda u: (u.is_notebook, u.recency, u.path), reverse=True)
    return {student: newest_first(files) for student, files in found.items()}
