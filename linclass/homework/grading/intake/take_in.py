"""Taking a download into the grading folder."""

from dataclasses import replace
from pathlib import Path

from linclass._tables.messages import some
from linclass.homework.authoring.master import Master
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.intake.download import read_download
from linclass.homework.grading.intake.identity import recognized
from linclass.homework.grading.intake.submission import store_submission
from linclass.homework.grading.intake.uploads import uploads_in
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.reports import printable


def take_in(
    folder: Folder, master: Master, source: Path, graded_with: str, again: list[str]
) -> None:
    """Nothing is written unless the download can be read, and has all who are named."""
    stored = {r.student.name: r for r in folder.records()} if folder.is_begun else {}
    known = [record.student for record in stored.values() if record.files]  # not of format 1
    with uploads_in(source, leave_out=folder.path.resolve()) as uploads:
        download = read_download(uploads, source, master, known)
        students = recognized(download.students, list(stored.values()))
        new = [student.name for student in students if student.name not in stored]
        if unknown := [name for name in again if name not in [*stored, *new]]:
            raise HomeworkError(
                f"No student is called {unknown[0]!r}. Give the name as it is in grades.csv."
            )
        if folder.is_begun:
            Markbook(folder)  # what was typed into marks.csv is about the work as it was
        folder.begin(master, graded_with)
        seen, alone = folder.copies(), len(uploads) == 1
        for student, hand_in in students.items():
            before = stored.get(student.name)
            store_submission(folder, master, student, hand_in, before, seen, alone=alone)
    _store_looks(folder, source.resolve().name, download.looks)
    clutter = f", of which {download.clutter:,} left by tools, such as .DS_Store"
    count = f"Files in {source}: {len(uploads):,}{clutter if download.clutter else ''}."
    print(printable(f"{count} Submissions: {len(students)}."))
    if stored and new:
        names = (f"  {name}" for name in new)
        print(printable(f"New to the {len(stored)} already in {folder.path}:", *names))


def _store_looks(folder: Folder, source: str, looks: list[str]) -> None:
    """What was said of other downloads stays."""
    assignment = folder.assignment()
    by_download = assignment.download_looks | {source: looks}
    every = [look for each in by_download.values() for look in each]
    if anonymous := [r.student.name for r in folder.records() if r.student.is_anonymous]:
        every.append(
            f"Anonymous, so in no row of the gradebook: {some(anonymous)}. Once Canvas shows the "
            "names, download again and grade into this folder, which keeps the marks"
        )
    folder.save_assignment(replace(assignment, looks=every, download_looks=by_download))
