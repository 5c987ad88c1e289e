"""The feedback, as Canvas's “Re-upload submissions” or Moodle's feedback import takes it."""

import io
import re
import textwrap
import zipfile
from pathlib import Path, PurePosixPath

import nbformat

from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export.gradebook import Gradebook, Place
from linclass.homework.grading.feedback import feedback_text
from linclass.homework.grading.folder import Assignment, Record
from linclass.homework.grading.marks.grades import Grade

_COMMENT = b"linclass feedback"


def require_replaceable(path: Path) -> None:
    """We write other zips too, such as the sample class, and they are not to be replaced."""
    if path.suffix.lower() != ".zip":
        raise HomeworkError(f"--feedback writes a zip file. Name one, such as {path.stem}.zip.")
    if path.is_file() and not path.read_bytes().endswith(_COMMENT):
        raise HomeworkError(f"--feedback would overwrite {path}. Name a new file.")


def feedback_files(
    assignment: Assignment,
    grades: list[Grade],
    gradebook: Gradebook | None,
    places: dict[str, Place],
    out_of: float | None,
) -> dict[str, str]:
    """By their names in the zip. Whoever gets none is told of in the grade's looks."""
    to_moodle = gradebook is not None and gradebook.service == "Moodle"
    if not to_moodle:
        _require_canvas_names([grade.record for grade in grades])
    files: dict[str, str] = {}
    for grade in grades:
        place = places.get(grade.record.student.name, Place())
        text = feedback_text(grade, assignment, out_of)
        own = _for_moodle(place, text) if to_moodle else _for_canvas(grade, place, text)
        if not own:
            grade.looks.append(
                f"is not in the feedback zip. Send feedback/{grade.record.file_stem}.txt yourself"
            )
        files |= own
    return files


def zipped(files: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _COMMENT
        for name, text in files.items():
            archive.writestr(name, text.encode(errors="replace"))
    return buffer.getvalue()


def _require_canvas_names(records: list[Record]) -> None:
    from_canvas = [record for record in records if record.student.service == "Canvas"]
    if not from_canvas:
        raise HomeworkError(
            "--feedback needs submissions from Canvas's download, or Moodle's grading worksheet "
            "as --gradebook. Otherwise, send the files of the folder feedback yourself."
        )
    if not any(record.files for record in from_canvas):
        raise HomeworkError(
            "Canvas finds a student by the name of the downloaded file, which an earlier linclass "
            "did not store. Run `linclass homework grade` on the download again. Marks are kept."
        )


def _for_moodle(place: Place, text: str) -> dict[str, str]:
    """Moodle goes by the number after the first underscore, and knows no team's."""
    files = {}
    for person in place.people:
        name = re.sub(r"[\W_]+", " ", person.name).strip()[:50]
        files[f"{name}_{person.number}_assignsubmission_file_/feedback.txt"] = text
    return files


def _for_canvas(grade: Grade, place: Place, text: str) -> dict[str, str]:
    """Canvas gives the file the name of the student's own, so it must open as a notebook."""
    record, student = grade.record, grade.record.student
    numbers = [person.number for person in place.people]
    if grade.belongs_to and not student.is_anonymous and student.number not in numbers:
        return {}  # it would go to whoever uploaded it
    graded_first = sorted(record.files, key=lambda name: record.files[name] != record.notebook)
    for name in (PurePosixPath(path).name for path in graded_first):
        if ".ipynb" in name.lower() and (start := _canvas_numbers(name, student.number)):
            return {f"{start}_feedback.ipynb": _as_notebook(text)}
    return {}


def _canvas_numbers(name: str, user: str) -> str:
    """The start of a downloaded name, down to the file's number."""
    if anonymous := re.match(r"(?:LATE_)?anon_[^_]+_\d+(?=_)", name):
        return anonymous[0]
    if not (user and (match := re.match(rf"(.*?)_(LATE_)?({re.escape(user)}_\d+)_", name))):
        return ""
    owner = re.sub(r"[\W_]", "", match[1])  # Canvas may take the 3 of team_3 for a student's number
    return f"{'group' * owner.isdecimal()}{owner}_{match[2] or ''}{match[3]}"


def _as_notebook(text: str) -> str:
    """As a block of code, because a hint may quote anything. Such a block does not wrap itself."""
    lines = (textwrap.fill(line, 90, subsequent_indent="     ") for line in text.splitlines())
    verbatim = textwrap.indent("\n".join(lines), "    ")
    cell = nbformat.v4.new_markdown_cell(f"# Feedback\n\n{verbatim}", id="feedback")
    return nbformat.writes(nbformat.v4.new_notebook(cells=[cell]))
