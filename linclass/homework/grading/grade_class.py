"""Grading a class: take in the downloads, run what has no current result, and report."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from threading import Event

from tqdm import tqdm

from linclass.homework.authoring.master import Master, read_master
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.grading.downloads import Student, Upload, uploads_in
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.reports import report_looks, summary, write_reports
from linclass.homework.grading.written_answers import write_pages
from linclass.homework.running.grade_notebook import grade_cells
from linclass.homework.running.limits import Limits
from linclass.homework.running.submitted_notebook import read_cells


def grade(
    master_path: Path,
    submissions: Path,
    out: Path,
    limits: Limits,
    jobs: int,
    again: list[str] | None,
) -> None:
    """`again` names students to run although nothing has changed. An empty list means them all."""
    master, folder = read_master(master_path), Folder(out)
    graded_with = f"{master.fingerprint()} {limits.seconds:g} s {limits.megabytes:g} MB"
    if submissions.resolve().is_relative_to(out.resolve()) and submissions.is_dir():
        raise HomeworkError("The submissions must be outside --out, which gets copies of them.")
    with uploads_in(submissions, leave_out=out.resolve()) as uploads:
        if (out / "assignment.json").exists():
            Markbook(folder)  # what was typed into marks.csv is about the work as it was
        folder.begin(master, graded_with)
        stored = {record.student.name: record for record in folder.records()}
        for student, files in uploads.items():
            _store_submission(folder, master, student, files, stored.get(student.name))
        if stored and (new := [each.name for each in uploads if each.name not in stored]):
            print(f"New to the {len(stored)} already in {out}:", *new, sep="\n  ")
    records = folder.records()
    known = {record.student.name for record in records}
    if unknown := [name for name in again or [] if name not in known]:
        raise HomeworkError(
            f"No student is called {unknown[0]!r}. Give the name as it is in grades.csv."
        )
    for record in records:
        if again == [] or record.student.name in (again or []):
            record.graded_with = ""
            folder.save(record)
    _grade_all(folder, master, [r for r in records if r.graded_with != graded_with], limits, jobs)
    write_pages(folder, master, folder.records())
    book = Markbook(folder)
    grades = write_reports(book)
    print(summary(grades, book.assignment))
    report_looks(book, grades)
    print(f"The grades are in {out / 'grades.csv'}, and the feedback in {out / 'feedback'}.")
    if waiting := sum(len(each.unmarked) for each in grades):
        page = out / "written" / f"{master.written[0].name}.html"
        print(f"Written answers to mark: {waiting}. Read {page}, and fill in {out / 'marks.csv'}.")


def _store_submission(
    folder: Folder, master: Master, student: Student, files: list[Upload], before: Record | None
) -> None:
    """Store the student's newest readable notebook. An unchanged one keeps its result."""
    record, refusals = Record(student, late=files[0].late), []
    notebooks = [file for file in files if file.is_notebook]
    for file in notebooks:
        try:
            content = file.read()
            read_cells(content, master.name)
        except Ungradable as error:
            refusals.append(str(error))
            continue
        record.notebook, record.late = folder.keep(record, content), file.late
        if len(notebooks) > 1:
            record.remark = f"took {file.path.name}, of {len(notebooks)} notebooks"
        break
    else:
        record.refusal = refusals[0] if refusals else f"no notebook, only {files[0].path.name}"
    if before and before.notebook and before.notebook == record.notebook:
        record = replace(before, late=record.late, remark=record.remark)
    elif before and before.notebook:
        print(f"{student.name!r} has a different file now. Any marks entered are kept: check them.")
    folder.save(record)


def _grade_all(
    folder: Folder, master: Master, records: list[Record], limits: Limits, jobs: int
) -> None:
    interrupted, graded_with = Event(), folder.assignment().graded_with

    def grade_one(record: Record) -> None:
        if record.notebook:
            record.refusal, record.outcomes, record.notes = "", {}, []
            try:
                cells = read_cells(folder.at(record.notebook).read_bytes(), master.name)
                result = grade_cells(master, cells, limits, interrupted)
                record.outcomes, record.notes, record.looks = result
            except Ungradable as error:
                record.refusal = str(error)
        record.graded_with = graded_with
        folder.save(record)

    pool = ThreadPoolExecutor(jobs)
    try:
        finished = as_completed([pool.submit(grade_one, record) for record in records])
        for future in tqdm(finished, "Grading", len(records), unit="notebook", disable=not records):
            future.result()
    except KeyboardInterrupt:
        print("\nStopped. The same command will go on from here.")
        raise
    finally:
        interrupted.set()
        pool.shutdown(cancel_futures=True)
