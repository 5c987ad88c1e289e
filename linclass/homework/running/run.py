"""The steps in which a notebook is run, and what has been learned about each."""

from dataclasses import dataclass, field
from pathlib import Path

from linclass.homework.authoring.student_notebook import Question
from linclass.homework.checking.otter_tests import Outcome

Step = str | Question  # a cell's source, or a question to test


@dataclass
class Run:
    steps: list[Step]
    folder: Path
    files: list[str]  # those of that folder that the notebook gets copies of
    as_student: bool = False  # so that `begin`, `check` and `summary` do their work
    # The rest is by the numbers of the steps.
    outcomes: dict[int, list[Outcome]] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)  # each cell's first
    rescued: set[int] = field(default_factory=set)  # cells that defined names after their error
    stopped: dict[int, str] = field(default_factory=dict)
    omitted: dict[int, int] = field(default_factory=dict)  # the statement that a cell goes without

    def stop(self, number: int, statement: int | None, reason: str) -> None:
        """Give up the statement at fault or, if the step is stopped again, all of it."""
        if statement is None or number in self.stopped:
            self.omitted.pop(number, None)
        else:
            self.omitted[number] = statement
        self.stopped[number] = reason

    def remaining(self) -> dict[int, Step]:
        given_up = {number: self.steps[number] for number in self.stopped.keys() - self.omitted}
        return {
            number: step
            for number, step in enumerate(self.steps)
            if number not in self.outcomes and number not in given_up
            if isinstance(step, str) or step not in given_up.values()
        }

    def faults(self) -> dict[int, str]:
        """What went wrong in each step, in order, as the end of a sentence about it."""
        raised = {number: f"raised {error}" for number, error in self.errors.items()}
        return dict(sorted((raised | self.stopped).items()))

    def describe(self, number: int) -> str:
        step, fault = self.steps[number], self.faults()[number]
        if isinstance(step, Question):
            return f"a check of {step.name} {fault}"
        if number in self.omitted:
            fault += " (the rest of the cell was run without that statement)"
        elif number in self.rescued:
            fault += " (the rest of the cell was run)"
        return f"{cell_name(step)} {fault}"


def cell_name(source: str) -> str:
    return f"the cell that begins “{source.strip().splitlines()[0][:60]}”"
