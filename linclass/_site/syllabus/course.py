"""A course, and what may be wrong with its plan."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from linclass._site.syllabus.materials import Material


@dataclass(frozen=True)
class Meeting:
    """A row of the schedule."""

    week: int
    date: str
    topic: str
    chapters: tuple[Material, ...]
    slides: tuple[str, ...]
    assignments: tuple[Material, ...]  # those that are handed out then
    due: str


@dataclass(frozen=True)
class Course:
    """By default it has no name and no schedule, and nothing is optional."""

    name: str = ""
    term: str = ""
    starts: date | None = None
    schedule: tuple[Meeting, ...] = ()
    chapters: tuple[Material, ...] = ()  # those that are assigned
    assignments: tuple[Material, ...] = ()
    other_chapters: tuple[Material, ...] = ()
    other_assignments: tuple[Material, ...] = ()

    @property
    def optional(self) -> frozenset[str]:
        """The pages that are not assigned."""
        return frozenset(each.page for each in self.other_chapters + self.other_assignments)

    @property
    def title(self) -> str:
        return ", ".join(filter(None, [self.name, self.term]))

    @property
    def has_plan(self) -> bool:
        return bool(self.schedule or self.optional)

    def first_day(self, week: int) -> date | None:
        return self.starts + timedelta(weeks=week - 1) if self.starts else None

    def place(self, material: Material) -> int | None:
        """The first row of the schedule that has it."""
        rows = enumerate(self.schedule)
        return next((n for n, row in rows if material in row.chapters + row.assignments), None)

    def warnings(self) -> Iterator[str]:
        """Each assignment that needs a chapter which the class will not have read."""
        assigned = {chapter.key: chapter for chapter in self.chapters}
        for assignment in self.assignments:
            for key in assignment.needs:
                needs = f"{assignment.title} needs chapter {key}"
                if key not in assigned:
                    yield f"{needs}, which is not assigned."
                    continue
                handed_out, taught = self.place(assignment), self.place(assigned[key])
                if handed_out is not None and taught is not None and taught > handed_out:
                    week = self.schedule[taught].week
                    yield f"{needs}, which comes later in the schedule, in week {week}."


def spelled(day: date) -> str:
    """With the month as a word, which no reader can take for the day."""
    return f"{day.day} {day:%B %Y}"
