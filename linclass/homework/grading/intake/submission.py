"""Storing what one student handed in, and noting whatever is odd about it."""

import html
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from linclass.homework.authoring.master import Master
from linclass.homework.errors import Ungradable
from linclass.homework.grading.folder import Candidate, Folder, Record
from linclass.homework.grading.intake.claim import Claim
from linclass.homework.grading.intake.download import HandIn, described
from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.intake.uploads import Unreadable, is_notebook
from linclass.homework.running.submitted_notebook import read_cells

MOST_NOTEBOOKS, MOST_OTHER_FILES = 10, 20
# Moodle dates each file as it writes the zip, and copying a folder dates each as it is copied.
_SAME_TIME = 60
_REPLACED = "has a different notebook from the one first graded. Any marks entered are kept"
_SUPERSEDED = (
    "keeps the notebook that came later, since this download has only files from before it. "
    "To go back to one of those, grade it by itself"
)


def store_submission(
    folder: Folder,
    master: Master,
    student: Student,
    hand_in: HandIn,
    before: Record | None,
    seen: set[Path],
    *,
    alone: bool,
) -> None:
    """Unchanged notebooks keep their result. One that comes `alone` replaces only the notebooks.

    `seen` has our copies of the files of earlier downloads.
    """
    claims = sorted(hand_in.claims, key=lambda c: (c.file_id, c.upload.saved_at), reverse=True)
    record = Record(student, late=claims[0].late, doubts=list(hand_in.doubts))
    notebooks, others = _within_limits(claims, record)
    faults = _keep(folder, master, record, [*notebooks, *others])
    usable = [claim for claim in notebooks if claim.name not in faults]
    record.candidates = [Candidate(c.name, c.late, _as_new(c, usable[0])) for c in usable]
    record.doubts += [_fault(name, error) for name, error in faults.items()]
    if usable:
        record.notebook_count = len(notebooks)
        record.take(record.candidates[0])
        record.doubts += _beside(master, record, others)
    else:
        _refuse(folder, record, notebooks, others, faults)
    if before and before.notebook and any(isinstance(e, Unreadable) for e in faults.values()):
        damage = [_fault(name, e) for name, e in faults.items() if isinstance(e, Unreadable)]
        record = replace(before, doubts=[*before.doubts, *damage, "keeps the earlier submission"])
    elif before and not alone and _is_superseded(folder, record, before, seen):
        record = replace(before, doubts=[*before.doubts, _SUPERSEDED])
    elif before:
        _carry_over(before, record, alone)
    from_the_run = [look for look in record.looks if not before or look not in before.doubts]
    record.doubts = list(dict.fromkeys(record.doubts))
    record.looks = [*record.doubts, *from_the_run]
    folder.save(record)


def _within_limits(claims: list[Claim], record: Record) -> tuple[list[Claim], list[Claim]]:
    """The notebooks and the other files. Of too many, those that are least deep in folders."""
    by_depth = sorted(claims, key=lambda claim: len(claim.upload.path.parts))
    notebooks = [claim for claim in by_depth if claim.upload.is_notebook]
    others = [claim for claim in by_depth if not claim.upload.is_notebook]
    if extra := [*notebooks[MOST_NOTEBOOKS:], *others[MOST_OTHER_FILES:]]:
        names = described([PurePosixPath(claim.name) for claim in extra])
        record.doubts.append(
            f"has over {MOST_NOTEBOOKS} notebooks or {MOST_OTHER_FILES} other files. "
            f"Left out: {', '.join(names)}"
        )
    taken = {claim.upload.path for claim in notebooks[:MOST_NOTEBOOKS]}
    return [c for c in claims if c.upload.path in taken], others[:MOST_OTHER_FILES]


def _keep(
    folder: Folder, master: Master, record: Record, claims: list[Claim]
) -> dict[str, Ungradable]:
    """Copy each file into the folder, and say what is wrong with any."""
    faults = {}
    for claim in claims:
        try:
            content = claim.upload.read()
            suffix = ".ipynb" if claim.upload.is_notebook else claim.upload.path.suffix
            record.files[claim.name] = folder.keep(record, content, suffix)
            if claim.upload.is_notebook:
                read_cells(content, master.name)
        except Ungradable as error:
            faults[claim.name] = error
    return faults


def _fault(name: str, error: Ungradable) -> str:
    advice = ". Download it again" if isinstance(error, Unreadable) else ""
    return f"{name} was passed over: {error}{advice}"


def _as_new(claim: Claim, newest: Claim) -> bool:
    if newest.file_id:
        return claim.file_id == newest.file_id
    return newest.upload.saved_at - claim.upload.saved_at <= _SAME_TIME


def _beside(master: Master, record: Record, others: list[Claim]) -> list[str]:
    """The assignment's own data is no surprise."""
    ours = {PurePosixPath(name).name for name in master.student_files}
    return [
        f"also handed in {claim.name}, which is {record.files[claim.name]}"
        for claim in others
        if claim.name in record.files and claim.upload.path.name not in ours
    ]


def _refuse(
    folder: Folder,
    record: Record,
    notebooks: list[Claim],
    others: list[Claim],
    faults: dict[str, Ungradable],
) -> None:
    if notebooks:
        error = faults[notebooks[0].name]
        record.refusal = str(error)
        if len(faults) == 1 and not isinstance(error, Unreadable):  # the refusal says it all
            record.doubts.remove(_fault(notebooks[0].name, error))
    else:
        record.refusal = f"no notebook, only {others[0].upload.path.name}"
    for claim in others:
        if kept := record.files.get(claim.name):
            is_link = claim.student.service == "Canvas" and not claim.file_id
            link = _first_link(folder.at(kept).read_bytes()) if is_link else ""
            record.doubts.append(f"see {kept}, which links to {link}" if link else f"see {kept}")


def _first_link(page: bytes) -> str:
    link = re.search(r"""<a\s[^>]{0,200}?href=["']?([^"'\s>]{1,300})""", page.decode("latin-1"))
    return html.unescape(link[1]) if link else ""


def _is_superseded(folder: Folder, record: Record, before: Record, seen: set[Path]) -> bool:
    """As when a mailed notebook was graded, and then the old download again."""
    copies = record.files.values()
    is_missing = bool(before.notebook) and before.notebook not in copies
    return is_missing and bool(copies) and all(folder.at(copy) in seen for copy in copies)


def _carry_over(before: Record, record: Record, alone: bool) -> None:
    """Whatever of the earlier record still holds."""
    record.limits, record.similar = before.limits, before.similar
    if alone:
        record.files |= {n: kept for n, kept in before.files.items() if not is_notebook(kept)}
    copies = [record.files[candidate.name] for candidate in record.candidates]
    if _REPLACED in before.doubts or (before.notebook and before.notebook not in copies):
        record.doubts.append(_REPLACED)
    if before.notebook not in copies:
        return
    record.take(record.candidates[copies.index(before.notebook)])
    earlier = [before.files[candidate.name] for candidate in before.candidates] or [before.notebook]
    if copies != earlier or (len(copies) > 1 and record.candidates != before.candidates):
        return
    record.graded_with, record.refusal = before.graded_with, before.refusal
    record.outcomes, record.notes, record.looks = before.outcomes, before.notes, before.looks
