"""What a file's place in a download says about it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from linclass.homework.grading.intake.student import Student
from linclass.homework.grading.intake.uploads import Upload


@dataclass(frozen=True)
class Claim:
    """That an upload is a student's."""

    student: Student
    upload: Upload
    home: PurePosixPath  # the file, or the folder around it, whose name says so
    doubt: str = ""  # if that is a guess
    late: bool = False
    file_id: int = 0  # Canvas's

    @property
    def name(self) -> str:
        """A service knows the name that it gave, without any folder that was put around it."""
        path = self.upload.path
        return str(path.relative_to(self.home.parent) if self.student.service else path)
