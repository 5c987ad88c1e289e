"""What Canvas's gradebook and Moodle's grading worksheet have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from linclass._tables.names import words
from linclass.homework.grading.folder import Record
from linclass.homework.grading.sheets import Sheet


@dataclass(frozen=True)
class Person:
    """A student's row."""

    number: str
    name: str
    aliases: tuple[str, ...]  # what a file or an instructor may call them
    cells: list[str] = field(compare=False)  # the sheet's own row


@dataclass
class Place:
    """Who gets the mark of one submission."""

    people: list[Person] = field(default_factory=list)
    teammates: list[Person] = field(default_factory=list)  # unless they have work of their own
    looks: list[str] = field(default_factory=list)


class Gradebook(ABC):
    service: str
    sheet: Sheet
    people: list[Person]

    @abstractmethod
    def place(self, record: Record) -> Place:
        """For a submission from this service's own download."""

    @abstractmethod
    def grade_column(self, assignment: str) -> int:
        """Where the marks go."""

    @abstractmethod
    def maximum(self, column: int) -> float | None:
        """None if the sheet does not say."""

    @abstractmethod
    def number_columns(self, column: int) -> list[int]:
        """Those that show whether the sheet has decimal points or decimal commas."""

    @abstractmethod
    def upload_columns(self, column: int) -> list[int]:
        """Those that go back to the service."""

    @abstractmethod
    def obstacle(self, person: Person, column: int) -> str:
        """Why the service may ignore this person's mark, if the sheet shows a reason."""

    def called(self, name: str) -> list[Person]:
        """Family names come first in some places and last in others."""
        key = sorted(words(name))
        return [
            person
            for person in self.people
            if key and any(sorted(words(alias)) == key for alias in person.aliases)
        ]

    def numbered(self, number: str) -> list[Person]:
        return [person for person in self.people if person.number == number]


def with_logins(aliases: list[str]) -> tuple[str, ...]:
    """Each address also without its domain."""
    return (*aliases, *(alias.partition("@")[0] for alias in aliases if "@" in alias))
