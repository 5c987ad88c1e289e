"""Reading the names that Moodle and Canvas give to files.

Moodle: `NAME_NUMBER_assignsubmission_PLUGIN`, then a slash or an underscore, and the file's name.
Canvas: `NAME_[LATE_]USER_FILE_name`, or `NAME_[LATE_]USER_link.html` or `_text.html`. If it is
anonymous, `[LATE_]anon_CODE` stands for all up to USER.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from math import log1p
from pathlib import PurePosixPath
from statistics import fmean, median

from linclass.homework.grading.intake.claim import Claim
from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.intake.uploads import Upload

_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_.*)?", re.DOTALL)
_FILE = r"(?:(?P<file>\d{1,20})_.+|(?:link|text)\.html)"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[^\W_]{{5}})_{_FILE}")
_AFTER_THE_NAME = re.compile(rf"_(?P<late>LATE_)?(?P<user>\d{{1,20}})_{_FILE}", re.IGNORECASE)
_YEAR_AND_MONTH = re.compile(r"_20\d\d_(0?[1-9]|1[0-2])_")
_ASSIGNMENT = re.compile(r"(hw|homework|assignment)_?\d*", re.IGNORECASE)


def moodle_claims(uploads: list[Upload]) -> Iterator[Claim]:
    for upload in uploads:
        for home in _places(upload):
            if match := _MOODLE.fullmatch(home.name):
                if match[2]:
                    student, doubt = Student(f"{match[1]} ({match[2]})", "Moodle", match[2]), ""
                else:
                    student = Student(match[1], "Moodle")
                    doubt = "has no number: Moodle puts all who are in no team into this one"
                yield Claim(student, upload, home, doubt)
                break


def canvas_claims(uploads: list[Upload], known: Collection[Student]) -> list[Claim]:
    """None unless most names are Canvas's, since an ordinary name can pass for one."""
    readings = [each for upload in uploads if (each := _readings(upload))]
    # A student's own figure_1_2_a.png is not beside the class's notebooks.
    folders = {each[0].home.parent for each in readings if each[0].upload.is_notebook}
    claims = _likeliest([each for each in readings if each[0].home.parent in folders], known)
    numbers = {student.number for student in known if student.service == "Canvas"}
    clashing = _clashing(claims)
    believed = {
        claim.upload.path
        for claim in claims
        if claim.student.number in numbers or claim.home not in clashing
    }
    voters = [u.path for u in uploads if u.is_notebook or u.path in believed]
    return claims if sum(path in believed for path in voters) > len(voters) / 2 else []


def _places(upload: Upload) -> list[PurePosixPath]:
    return [*reversed(upload.path.parents[:-1]), upload.path]


def _readings(upload: Upload) -> list[Claim]:
    """`team_3_11_901_hw.ipynb` is from team_3, or from user 3, who named it `901_hw.ipynb`."""
    for home in _places(upload):
        if readings := [
            Claim(student, upload, home, late=bool(m["late"]), file_id=int(m["file"] or 0))
            for student, m in _splits(home.name)
        ]:
            return readings
    return []


def _splits(name: str) -> Iterator[tuple[Student, re.Match[str]]]:
    if match := _ANONYMOUS.fullmatch(name):
        yield Student(match["name"], "Canvas"), match
        return
    for underscore in re.finditer("_", name):
        called = name[: underscore.start()]
        if _ASSIGNMENT.fullmatch(called) or _YEAR_AND_MONTH.match(name, len(called)):
            return
        match = _AFTER_THE_NAME.fullmatch(name, len(called))
        if match and not called.upper().endswith("_LATE"):
            yield Student(f"{called} ({match['user']})", "Canvas", match["user"]), match
            if match["late"]:  # it shows where the name ends
                return


def _likeliest(readings: list[list[Claim]], known: Collection[Student]) -> list[Claim]:
    """Of each file's readings, a student who is seen elsewhere, or numbers like the others'."""
    sure = [each[0] for each in readings if len(each) == 1 and not each[0].student.is_anonymous]
    seen = {(s.called, s.number) for s in [*known, *(claim.student for claim in sure)]}
    users = [int(claim.student.number) for claim in sure]
    files = [claim.file_id for claim in sure if claim.file_id]
    typical = [median(numbers or [0]) for numbers in (users, files)]
    shortest = {each[0].student for each in readings}
    # People's names differ. Those of team_1 and team_2 do not, if they are cut short.
    cut_short = len({student.called for student in shortest}) <= len(shortest) / 2

    def unlikeliness(claim: Claim) -> tuple[bool, float]:
        pairs = zip([int(claim.student.number), claim.file_id], typical, strict=True)
        distances = [abs(log1p(own) - log1p(usual)) for own, usual in pairs if own and usual]
        return (claim.student.called, claim.student.number) not in seen, fmean(distances or [0])

    def chosen(each: list[Claim]) -> Claim:
        if len(each) == 1:
            return each[0]
        best = min(each[1:] if cut_short and not sure else each, key=unlikeliness)
        if best is each[0]:  # export compares its name and number with the gradebook's
            return best
        return replace(best, doubt=f"{best.home.name} could also be from {each[0].student.name}")

    return [chosen(each) for each in readings]


def _clashing(claims: list[Claim]) -> set[PurePosixPath]:
    """In Canvas a user has one name, and does not hand in two files with one number."""
    names, homes = defaultdict(set), defaultdict(set)
    for claim in claims:
        names[claim.student.number or claim.student.name].add(claim.student.name)
        homes[claim.student, claim.file_id].add(claim.home)
    return {
        claim.home
        for claim in claims
        if len(names[claim.student.number or claim.student.name]) > 1
        or (claim.file_id and len(homes[claim.student, claim.file_id]) > 1)
    }
