"""Who handed something in, as far as a download says."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Student:
    """It may be a team. Only the gradebook can tell, by having another name beside `number`.

    Moodle gives a team's name and the team's own number, which may equal a stranger's. Canvas
    gives a group's name and one member's number.
    """

    name: str  # as the sheets show it; it never changes, since the marks are stored under it
    service: str = ""  # "Canvas" or "Moodle"
    number: str = ""  # the service's own; empty if anonymous, and for Moodle's default team
    renamed: str = ""  # what a later download called them, if that differs

    @property
    def called(self) -> str:
        """The name in the download, without the number."""
        return self.renamed or self.name.removesuffix(f" ({self.number})")

    @property
    def is_anonymous(self) -> bool:
        return self.service == "Canvas" and not self.number
