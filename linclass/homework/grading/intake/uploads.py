"""The files in a folder or a zip.

Nothing is unpacked, so a name inside a zip is never used as a path.
"""

import calendar
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from linclass.homework.errors import HomeworkError, Ungradable

MOST_BYTES, MOST_FILES = 25_000_000, 500_000
# zipfile has no one error for damage.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, OverflowError)
_DAMAGE_IN_A_ZIP = (*_DAMAGE, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
_ENTRY_MARK, _UTF_8_FLAG = b"PK\x01\x02", 0x800


class Unreadable(Ungradable):
    """The fault is in the download, and is not the student's."""


@dataclass(frozen=True)
class Upload:
    path: PurePosixPath
    open: Callable[[], IO[bytes]]
    saved_at: float  # in seconds

    @property
    def is_notebook(self) -> bool:
        return is_notebook(self.path.name)

    def read(self) -> bytes:
        try:
            with self.open() as file:
                content = file.read(MOST_BYTES + 1)
        except _DAMAGE_IN_A_ZIP as error:
            raise Unreadable(f"the file could not be read ({type(error).__name__})") from error
        if len(content) > MOST_BYTES:
            raise Ungradable(f"the file is over the limit of {MOST_BYTES // 10**6} MB")
        return content


def is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()  # some browsers add .json or .txt


@contextmanager
def uploads_in(source: Path, leave_out: Path | None = None) -> Iterator[list[Upload]]:
    """Every file, each with a path of its own."""
    if source.is_dir():
        yield _listed((_on_disk(path, source) for path in _walk(source, leave_out)), source)
    elif not source.exists():
        raise HomeworkError(f"There is no file or folder {source}.")
    elif source.suffix.lower() != ".zip":
        yield [_on_disk(source, source.parent)]
    else:
        with source.open("rb") as file, _opened_zip(file, source) as archive:
            entries = (e for e in archive.infolist() if e.file_size or e.filename[-1:] != "/")
            yield _listed((_in_zip(archive, entry) for entry in entries), source)


def _listed(found: Iterator[Upload], source: Path) -> list[Upload]:
    uploads = list(islice(found, MOST_FILES + 1))
    if len(uploads) > MOST_FILES:
        ((fullest, _),) = Counter(upload.path.parts[0] for upload in uploads).most_common(1)
        raise HomeworkError(
            f"{source} has over {MOST_FILES:,} files, and {fullest!r} has the most. "
            "Is it the right one?"
        )
    by_path: dict[PurePosixPath, Upload] = {}
    repeats: Counter[PurePosixPath] = Counter()
    for upload in uploads:  # a zip may have one name twice
        path = upload.path
        while path in by_path:
            repeats[upload.path] += 1
            path = path.with_name(f"{upload.path.stem} ({repeats[upload.path]}){path.suffix}")
        by_path[path] = replace(upload, path=path)
    return [by_path[path] for path in sorted(by_path, key=str)]


def _walk(folder: Path, leave_out: Path | None) -> Iterator[Path]:
    """A link to a folder is not followed, and is listed as a file that cannot be read."""
    for path in folder.iterdir():
        if path.is_symlink() or not path.is_dir():
            yield path
        elif path.resolve() != leave_out:
            yield from _walk(path, leave_out)


def _on_disk(path: Path, root: Path) -> Upload:
    def opened() -> IO[bytes]:
        if not path.is_file():  # a pipe would wait for ever
            raise FileNotFoundError(path)
        return path.open("rb")

    name = path.relative_to(root).as_posix()
    with suppress(UnicodeError):  # a download's names are in UTF-8, whatever the locale says
        name = os.fsencode(name).decode()
    return Upload(_path(name), opened, path.lstat().st_mtime)


def _opened_zip(file: IO[bytes], source: Path) -> zipfile.ZipFile:
    message = f"{source} is not a whole zip file. Download it again."
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE_IN_A_ZIP as error:
        raise HomeworkError(message) from error
    # One wrong length in the zip's index makes an entry swallow those after it, with no error.
    if any(_ENTRY_MARK in entry.comment + entry.extra for entry in archive.infolist()):
        raise HomeworkError(message)
    return archive


def _in_zip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Upload:
    name, saved_at = entry.filename, 0
    if not entry.flag_bits & _UTF_8_FLAG:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    with suppress(ValueError):  # a zip may have no dates
        saved_at = calendar.timegm(entry.date_time)
    return Upload(_path(name), partial(archive.open, entry), saved_at)


def _path(name: str) -> PurePosixPath:
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.encode(errors="replace").decode()))
    return PurePosixPath(*[part for part in parts if part.strip(".")] or ["unnamed"])
