"""Exporting a class: settle the rules, place each submission, and write the files to upload."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from linclass._tables.messages import some
from linclass._tooling.outputs import require_ours, write_file
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export import feedback_zip, lateness
from linclass.homework.grading.export.canvas import Canvas, is_canvas, read_groups
from linclass.homework.grading.export.gradebook import Gradebook, Place
from linclass.homework.grading.export.moodle import Moodle, could_be_worksheet, is_worksheet
from linclass.homework.grading.export.placing import places_of
from linclass.homework.grading.export.upload import fill
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.grades import Grade, disputed_rules, grades_in
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.reports import printable, report_looks, write_reports
from linclass.homework.grading.sheets import read_sheet, shown

_EXPECTED = "Canvas's Student and ID, or the columns of Moodle's grading worksheet"


@dataclass(frozen=True)
class Request:
    """The command's options."""

    gradebook: Path | None = None
    groups: Path | None = None
    out: Path | None = None
    feedback: Path | None = None
    column: str | None = None
    scale: bool = False
    late_penalty: float | None = None  # None leaves the rule as it is
    waive: list[str] = field(default_factory=list)


def export(graded: Path, request: Request) -> None:
    book = Markbook(Folder(graded))
    _check_paths(request, graded)
    gradebook: Gradebook | None = None
    places: dict[str, Place] = {}
    try:
        _set_rules(book, request)
        if request.out or request.feedback:
            _refuse_unfinished(book)
        if request.gradebook:
            gradebook = _read_gradebook(request.gradebook, request, book)
            places = places_of(grades_in(book), gradebook)
        if isinstance(gradebook, Moodle):
            lateness.follow_worksheet(book, gradebook, places)
    finally:  # a total that has changed is listed even if there is no export
        grades = write_reports(book)
    for grade in grades:
        grade.looks += places.get(grade.record.student.name, Place()).looks
    looks = lateness.add_late_looks(grades, to_canvas=isinstance(gradebook, Canvas))
    _write(book, grades, request, gradebook, places, looks)


def _write(
    book: Markbook,
    grades: list[Grade],
    request: Request,
    gradebook: Gradebook | None,
    places: dict[str, Place],
    looks: list[str],
) -> None:
    """Both files or neither."""
    assignment, files, news = book.assignment, {}, []
    nobody = not any(place.people for place in places.values())
    if gradebook and nobody and (request.out or isinstance(gradebook, Moodle)):
        report_looks(book, grades)
        raise HomeworkError(
            f"None of the students is in {request.gradebook}. Is it this course's? "
            "If it is, the list above says what each submission needs."
        )
    out_of = None
    if gradebook and request.out:
        upload = fill(gradebook, assignment, grades, places, request.scale)
        files[request.out], out_of = upload.content, upload.out_of
        looks = [*looks, *upload.looks]
        news.append(f"Marks filled in under “{upload.heading}” in {request.out}: {upload.filled}.")
        if upload.replaced:
            news.append(f"Of those, {upload.replaced} replace another mark, as listed above.")
    if request.feedback:
        feedback = feedback_zip.feedback_files(assignment, grades, gradebook, places, out_of)
        files[request.feedback] = feedback_zip.zipped(feedback)
        news.append(f"Feedback files in {request.feedback}: {len(feedback)}.")
    if outdated := [f"{g.record.student.name} {column}" for g in grades for column in g.outdated]:
        news.append(
            f"Before you upload, look again at what was marked before the work changed "
            f"({len(outdated)}): {some(outdated, 3)}."
        )
    for path, content in files.items():
        if not (path.is_file() and path.read_bytes() == content):
            require_ours(path.parent, [path.name])
    for path, content in files.items():
        write_file(path, content)
    book.assignment = replace(assignment, looks=[*assignment.looks, *looks])
    report_looks(book, grades)
    if news:
        print(printable(*news))


def _check_paths(request: Request, graded: Path) -> None:
    if request.out and not request.gradebook:
        raise HomeworkError("--out needs --gradebook, the CSV file from Canvas or Moodle.")
    only_rules = not request.gradebook and (request.waive or request.late_penalty is not None)
    if not (request.out or request.feedback or only_rules):
        raise HomeworkError(
            "Say what to write: --gradebook FILE --out FILE for the marks, "
            "--feedback FILE.zip for the feedback, or both."
        )
    others = [request.gradebook, request.groups, request.feedback, graded / "marks.csv"]
    if request.out and request.out.resolve() in [path.resolve() for path in others if path]:
        raise HomeworkError(f"--out would overwrite {request.out.name}. Name a new file.")
    if request.feedback:
        feedback_zip.require_replaceable(request.feedback)


def _set_rules(book: Markbook, request: Request) -> None:
    lateness.give_way_to_the_sheet(book)
    lateness.waive(book, request.waive)
    if request.late_penalty is not None:
        book.set_late_penalty(request.late_penalty)
        share = f"{shown(100 * request.late_penalty)}% of its points"
        print(f"From now on, late work loses {share if request.late_penalty else 'nothing'}.")


def _refuse_unfinished(book: Markbook) -> None:
    grades = grades_in(book)
    if any(grade.pending for grade in grades):
        raise HomeworkError("The grading was interrupted. Run `linclass homework grade` again.")
    conflicts = [f"{g.record.student.name} {column}" for g in grades for column in g.conflicts]
    disputes = [f"{dispute}." for dispute in disputed_rules(book)]
    if conflicts:
        disputes.append(
            f"Marks in conflict ({len(conflicts)}): {some(conflicts, 3)}. "
            "`linclass homework mark` shows both sides, for you to keep one. "
            "Typing a new value into the cell of marks.csv also settles it."
        )
    if disputes:
        raise HomeworkError(printable(*disputes))
    waiting = [f"{g.record.student.name} {name}" for g in grades for name in g.unmarked]
    if waiting:
        raise HomeworkError(
            f"Written answers with no mark in {book.folder.path / 'marks.csv'} ({len(waiting)}): "
            f"{printable(some(waiting, 3))}. Mark them there, or with `linclass homework mark`. "
            "An empty answer needs a 0."
        )


def _read_gradebook(path: Path, request: Request, book: Markbook) -> Gradebook:
    sheet = read_sheet(path, lambda row: is_canvas(row) or could_be_worksheet(row), _EXPECTED)
    if is_canvas(sheet.header):
        return Canvas(sheet, request.column, read_groups(request.groups) if request.groups else {})
    if not is_worksheet(sheet):
        raise HomeworkError(
            f"In {path}, there is no header row with {_EXPECTED} above a student's row. Moodle's "
            "worksheet is downloaded from the assignment's submissions, not from the gradebook."
        )
    if request.groups:
        raise HomeworkError("--groups is for Canvas. Moodle's worksheet has the groups in it.")
    return Moodle(sheet, request.column, [record.student for record in book.records.values()])
