"""Moodle's grading worksheet. Its headings are translated, but their order is fixed:

identifier, [name, address and the like], status, [three dates], [group], [marker], grade,
maximum or scale, [workflow], whether the grade can be changed, and then dates and texts.
"""

import re
from collections.abc import Sequence

from linclass._tables.names import normalized, words
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export.gradebook import (
    Gradebook,
    Person,
    Place,
    with_logins,
)
from linclass.homework.grading.folder import Record
from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.sheets import Sheet, number

_FEWEST_COLUMNS = 6
_IDENTIFIER = re.compile(r"(\D*)(\d+)\s*")  # “Participant 11”
_NOT_IN_FILE_NAMES = re.compile(r"amp;|[&<>\"`|':\\/]")  # “R&D” is escaped first, to “R&amp;D”


def could_be_worksheet(header: list[str]) -> bool:
    """Only the rows below can tell for certain."""
    headings = [heading for heading in header if re.search(r"[^\W\d_]", heading)]
    return len(headings) >= _FEWEST_COLUMNS or _named_in_brackets(header) is not None


def is_worksheet(sheet: Sheet) -> bool:
    identifiers = [
        _IDENTIFIER.fullmatch(row[sheet.column("Identifier") or 0]) for row in sheet.rows
    ]
    return any(identifiers)


class Moodle(Gradebook):
    service = "Moodle"

    def __init__(self, sheet: Sheet, chosen: str | None, students: Sequence[Student]) -> None:
        self.sheet, self._chosen = sheet, chosen
        self._identifier = sheet.column("Identifier") or 0
        self._rows = [row for row in sheet.rows if _IDENTIFIER.fullmatch(row[self._identifier])]
        self._limit = self._limit_column()
        self._grade = self._find_grade()
        self._names = {_in_a_file_name(s.called) for s in students if s.service == "Moodle"}
        # With names hidden, every folder of the download is called “Participant”, or the like.
        self._hidden = len(self._names) == 1 and sum(s.service == "Moodle" for s in students) > 1
        self._name = self._name_column()
        self._group = self._group_column()
        self.people = [self._person(row) for row in self._rows]

    def place(self, record: Record) -> Place:
        """A team's folder has the group's name and the group's number, which is no student's."""
        name = record.student.called
        if team := self._team(name):
            return Place(team)
        found = self.numbered(record.student.number)
        if len(found) != 1:
            return Place()
        # Older versions put a team's name, and some sites a login, before the student's own.
        own_name = _words(found[0].name)
        fits = own_name and own_name <= _words(name)
        if fits or self._hidden or self._is_participant(name, found[0]):
            return Place(found)
        look = f"has the number of {found[0].name} but another name, so it may be a team's"
        return Place(looks=[f"{look}. The worksheet has no one group of that name"])

    def grade_column(self, assignment: str) -> int:
        if self._limit is not None and "\n" in (scale := self._rows[0][self._limit].strip()):
            raise HomeworkError(
                f"This assignment is graded on a scale ({', '.join(scale.splitlines())}), and "
                "Moodle would ignore numbers. Set its type of grade to Point and download the "
                "worksheet again, or fill it in yourself from grades.csv."
            )
        if self._grade is None or (self._is_ungraded(self._grade) and not self._chosen):
            raise HomeworkError(
                "The worksheet has no grade with a maximum beside it. In Moodle, set the "
                "assignment's type of grade to Point, or say with --column which to fill in: "
                f"{', '.join(f'“{heading}”' for heading in self.sheet.header)}."
            )
        return self._grade

    def maximum(self, column: int) -> float | None:
        return None if self._limit is None else number(self._rows[0][self._limit])

    def number_columns(self, column: int) -> list[int]:
        return [column] if self._limit is None else [column, self._limit]

    def upload_columns(self, column: int) -> list[int]:
        return list(range(len(self.sheet.header)))

    def obstacle(self, person: Person, column: int) -> str:
        changeable = self.sheet.column("Grade can be changed")
        if changeable is None or normalized(person.cells[changeable]) != "no":
            return ""
        return "Moodle takes no mark while the grade is locked or overridden in its gradebook"

    def delay(self, person: Person) -> str:
        """The part of the status that is a length of time, such as “2 hours 5 mins late”."""
        status = self.sheet.column("Status")
        before_grade = [i for i in range(self._grade or 0) if i not in (self._name, self._group)]
        for column in before_grade if status is None else [status]:
            for part in person.cells[column].split(" - ")[1:]:
                is_date = re.search(r"\d{4}|\d:\d\d", part)  # that of an extension
                if re.search(r"\d\s*[^\W\d]", part) and not is_date:
                    return part.strip(" -")
        return ""

    def _person(self, row: list[str]) -> Person:
        ids = [row[i] for i in [self._identifier, self.sheet.column("ID number")] if i is not None]
        aliases = with_logins([row[self._name], *ids, *(cell for cell in row if _is_address(cell))])
        return Person(re.sub(r"\D", "", row[self._identifier]), row[self._name], aliases, row)

    def _limit_column(self) -> int | None:
        """The last column that is one maximum or one scale all the way down, after the grades."""
        named = [self.sheet.column(heading) for heading in ["Maximum grade", "Scale"]]
        for column in [*filter(None, named), *range(len(self.sheet.header) - 2, 1, -1)]:
            limit, *others = (row[column].strip() for row in self._rows)
            if any(normalized(other) != normalized(limit) for other in others):
                continue
            grades = {row[column - 1].strip() for row in self._rows} - {""}
            scale = [step.strip() for step in limit.splitlines()]
            if len(scale) > 1 and (column in named or grades <= set(scale)):
                return column
            if number(limit) and (column in named or None not in map(number, grades)):
                return column
        return None

    def _find_grade(self) -> int | None:
        named = self.sheet.column(self._chosen or "Grade")
        if named is None and self._chosen:
            raise HomeworkError(
                f"There is no column {self._chosen}, only {', '.join(self.sheet.header)}."
            )
        if named is not None:
            return named
        return _named_in_brackets(self.sheet.header) if self._limit is None else self._limit - 1

    def _is_ungraded(self, grade: int) -> bool:
        """With no maximum, and not merely cut down to the three columns that Moodle needs."""
        beside = "".join(self.sheet.header[grade + 1 : grade + 2])
        return self._limit is None and not re.search("[(（]", beside)

    def _name_column(self) -> int:
        """While names are hidden there is none, and the second is the status, which repeats."""
        if (named := self.sheet.column("Full name")) is not None:
            return named
        second = min(self._identifier + 1, len(self.sheet.header) - 1)
        repeats = len({row[second] for row in self._rows}) < len(self._rows) / 2
        if repeats or second in (self.sheet.column("Status"), self._grade):
            return self._identifier
        return second

    def _group_column(self) -> int | None:
        """Of the two columns before the grade, the one that has most of the download's names."""

        def matches(column: int) -> int:
            return len(self._names & {_in_a_file_name(row[column]) for row in self._rows})

        if (named := self.sheet.column("Group")) is not None:
            return named
        best = max(range(2, self._grade or 0)[-2:], key=matches, default=None)
        return best if best and matches(best) > matches(self._name) else None

    def _team(self, name: str) -> list[Person]:
        group, key = self._group, _in_a_file_name(name)
        if group is None or not key:
            return []
        team = [person for person in self.people if _in_a_file_name(person.cells[group]) == key]
        return team if len({person.cells[group].strip() for person in team}) == 1 else []

    def _is_participant(self, name: str, person: Person) -> bool:
        return normalized(name + person.number) == normalized(person.cells[self._identifier])


def _named_in_brackets(header: list[str]) -> int | None:
    """In most languages, the grade's heading recurs in “Last modified (grade)”."""
    within = {normalized(word) for h in header for word in re.findall(r"[(（](.+)[)）]", h)}
    return next((i for i, heading in enumerate(header) if normalized(heading) in within), None)


def _in_a_file_name(name: str) -> str:
    return normalized(_NOT_IN_FILE_NAMES.sub("", name).replace("_", " "))


def _words(name: str) -> set[str]:
    return set(words(_NOT_IN_FILE_NAMES.sub("", name)))


def _is_address(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\s@]+@[^\s@]+", cell.strip()))
