"""Recognizing by their content the files that version 0.1 wrote, which kept no record of them."""

import fnmatch
import io
import re
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.student_notebook import HOUSEKEEPING
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.running.submitted_notebook import cells_of, read_cells

_SAMPLE = re.compile(r"(complete|late|half|blank|crash|pdf)sample_(LATE_)?10\d_60\d_.+")


def released_files(out: Path, student: str, solution: str, archive: str) -> list[str]:
    """Those that are still what the master inside their Gradescope zip gives."""
    ours = []
    with suppress(OSError, KeyError, zipfile.BadZipFile, HomeworkError):
        with zipfile.ZipFile(out / archive) as bundle, tempfile.TemporaryDirectory() as scratch:
            if not _is_version_0_1(bundle):
                return []
            bundle.extractall(scratch, [n for n in bundle.namelist() if n.startswith("master/")])
            master = read_master(Path(scratch, "master", "master.ipynb"))
            files = {n: (master.path.parent / n).read_bytes() for n in master.grader_files}
        ours.append(archive)
        for name, notebook in [(student, master.student), (solution, master.solution)]:
            cells = [cell for cell in cells_of(notebook) if not HOUSEKEEPING.search(cell.source)]
            with suppress(OSError, Ungradable):
                if read_cells((out / name).read_bytes(), None) == cells:
                    ours.append(name)
            for file, content in files.items():
                copy = f"{name.partition('/')[0]}/{file}"
                if (out / copy).is_file() and (out / copy).read_bytes() == content:
                    ours.append(copy)
    return ours


def _is_version_0_1(bundle: zipfile.ZipFile) -> bool:
    wheels = fnmatch.filter(bundle.namelist(), "files/linclass-*.whl")
    if not wheels:
        return False
    with zipfile.ZipFile(io.BytesIO(bundle.read(wheels[0]))) as wheel:
        return not any(each.endswith("/outputs.py") for each in wheel.namelist())


def sample_files(out: Path, gradebook: bytes) -> list[str]:
    """The made-up class's zip, and its gradebook if no mark was entered."""
    ours = []
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(out / "submissions.zip") as archive:
        if archive.namelist() and all(map(_SAMPLE.fullmatch, archive.namelist())):
            ours.append("submissions.zip")
    with suppress(OSError):  # the first two rows have the assignment's name and points
        if (out / "gradebook.csv").read_bytes().splitlines()[2:] == gradebook.splitlines()[2:]:
            ours.append("gradebook.csv")
    return ours
