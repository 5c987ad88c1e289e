"""What a notebook may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """For each cell, and for each test."""

    seconds: float = 30
    megabytes: float = 2000


GRADESCOPE = Limits(megabytes=520)  # with the grader itself, within its default of 768 MB
