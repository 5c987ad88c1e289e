"""Canvas's gradebook, and its list of a group set's members."""

import re
from pathlib import Path

from linclass._tables.names import normalized, words
from linclass.homework.errors import HomeworkError
from linclass.homework.grading.export.gradebook import (
    Gradebook,
    Person,
    Place,
    with_logins,
)
from linclass.homework.grading.folder import Record
from linclass.homework.grading.sheets import Sheet, number, read_sheet

_ASSIGNMENT = re.compile(r"(.*?)\s*[(（]\d+[)）]\s*")
_IDS = ["ID", "SIS User ID", "SIS Login ID"]
_IDENTIFYING = ["Student", "LastName", "FirstName", *_IDS]
_IDENTIFYING += ["Integration ID", "Root Account", "Section"]


def is_canvas(header: list[str]) -> bool:
    headings = set(map(normalized, header))
    return {"student", "id"} <= headings or {"lastname", "firstname", "id"} <= headings


def read_groups(path: Path) -> dict[str, str]:
    """The name of each student's group, by the student's number."""
    needed = ["canvas_user_id", "group_name"]
    expected = "canvas_user_id and group_name, as in Canvas's download of a group set"
    sheet = read_sheet(path, lambda row: set(needed) <= set(map(normalized, row)), expected)
    user, group = (sheet.column(heading) or 0 for heading in needed)
    groups: dict[str, str] = {}
    for row in sheet.rows:
        student, name = normalized(row[user]), row[group].strip()
        if student and name and groups.setdefault(student, name) != name:
            raise HomeworkError(
                f"{path} has student {student} in both {groups[student]!r} and {name!r}. "
                "Give the file of this assignment's group set alone."
            )
    if not groups:
        raise HomeworkError(f"{path} puts nobody in a group. Is it this assignment's group set?")
    return groups


class Canvas(Gradebook):
    service = "Canvas"

    def __init__(self, sheet: Sheet, chosen: str | None, groups: dict[str, str]) -> None:
        self.sheet, self._chosen, self._groups = sheet, chosen, groups
        self._id = sheet.column("ID") or 0
        names = self._columns(["Student"]) or self._columns(["LastName", "FirstName"])
        ids = self._columns(_IDS)
        self.people = []
        for row in sheet.rows:
            if user := normalized(row[self._id]):
                name = ", ".join(row[i] for i in names)
                aliases = with_logins([name, *(row[i] for i in ids)])
                self.people.append(Person(user, name, aliases, row))

    def place(self, record: Record) -> Place:
        """A group's file has the group's name, and the number of one member."""
        found, name = self.numbered(record.student.number), record.student.called
        if len(found) != 1:
            return Place()
        (person,) = found
        group = self._groups.get(person.number)
        if group and _letters(group) == _letters(name):
            members = [each for each in self.people if self._groups.get(each.number) == group]
            return Place(found, [each for each in members if each != person])
        if sorted(_letters(person.name)) == sorted(_letters(name)):
            return Place(found)
        if rivals := [p.name for p in self._numbered_in(record) if p != person]:
            return Place(looks=[f"has the numbers of both {person.name} and {rivals[0]}"])
        advice = "If it is a group's, name Canvas's list of the groups with --groups"
        if self._groups:
            advice = f"--groups has that student in {f'“{group}”' if group else 'no group'}"
        look = f"has the number of {person.name} but another name. Nobody else gets its mark"
        return Place(found, looks=[f"{look}. {advice}"])

    def grade_column(self, assignment: str) -> int:
        header, titles = self.sheet.header, self._titles()
        if self._chosen:
            found = [
                i
                for i, heading in enumerate(header)
                if normalized(self._chosen) in map(normalized, [heading, titles.get(i, heading)])
                and i not in self._columns(_IDENTIFYING)
            ]
        else:
            found = [i for i, title in titles.items() if _names_it(title, assignment)]
            if not found and len(titles) == 1:  # the only one, if it has no marks to spoil
                found = [i for i in titles if not any(p.cells[i].strip() for p in self.people)]
        if len(found) == 1:
            return found[0]
        if titles:
            choices = ", ".join(f"“{header[i]}”" for i in found or titles)
            raise HomeworkError(f"Say with --column which assignment to fill in: {choices}.")
        self.sheet.add_column(self._chosen or assignment)  # Canvas makes a new assignment of it
        return len(header) - 1

    def maximum(self, column: int) -> float | None:
        rows = [row for row in self.sheet.rows if not normalized(row[self._id])]
        return next(filter(None, (number(row[column]) for row in rows)), None)

    def number_columns(self, column: int) -> list[int]:
        return list(self._titles())

    def upload_columns(self, column: int) -> list[int]:
        """Canvas takes in every column, so another would undo what was entered there since."""
        return [*sorted(self._columns(_IDENTIFYING)), column]

    def obstacle(self, person: Person, column: int) -> str:
        if normalized(person.cells[column]) != "n/a":
            return ""
        return "Canvas takes no mark while the work is not assigned to them, or is anonymous"

    def _numbered_in(self, record: Record) -> list[Person]:
        """`team_3_11_901_hw.ipynb` could be from user 3 or from user 11."""
        numbers = [n for name in record.files for n in re.findall(r"(?<=_)\d+(?=_\d+_)", name)]
        return [person for person in self.people if person.number in numbers]

    def _columns(self, headings: list[str]) -> list[int]:
        return [i for i in map(self.sheet.column, headings) if i is not None]

    def _titles(self) -> dict[int, str]:
        matches = enumerate(map(_ASSIGNMENT.fullmatch, self.sheet.header))
        return {i: match[1] for i, match in matches if match}


def _letters(name: str) -> str:
    """What is left of a name in a download."""
    return "".join(words(re.sub(r"[\W_]", "", name)))


def _names_it(title: str, assignment: str) -> bool:
    """Whether a title such as “Homework 2: naive Bayes” is that of hw2."""
    parts, name = (
        re.findall(r"[^\W\d_]+|[1-9]\d*", " ".join(words(t)).replace("homework", "hw"))
        for t in (title, assignment)
    )
    return parts[: len(name)] == name
