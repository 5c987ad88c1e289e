"""False alarms and missed copies on the list of similar work, and its time for a class of 120.

The thresholds were set on the answers to hw1 and hw3, so the other three are reported apart.
No real class was measured: copying_class.py says how the students are made up.
"""

import os
import platform
import tempfile
import time
from itertools import combinations
from pathlib import Path
from random import Random

import nbformat
from copying_class import Answers, Homework

from linclass.homework.grading.copying import notice_copies
from linclass.homework.grading.copying.likeness import matches
from linclass.homework.grading.copying.work import Starter, Work
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.grading.intake.student import Student
from linclass.homework.running.submitted_notebook import cells_of

SETS = {"held out": ["hw2", "hw4", "hw5"], "tuned on": ["hw1", "hw3"]}
# How many coded and how many written answers are copied. None is all of them.
EXTENTS = {
    "everything": (None, None),
    "all the code": (None, 0),
    "two coded answers": (2, 0),
    "one coded answer": (1, 0),
    "one written answer": (0, 1),
}
TRIALS = 10


class Experiment:
    def __init__(self, name: str) -> None:
        self.homework = Homework(name)
        self.starter = Starter(self.homework.master)
        self.solution = self.work(self.homework.solution)

    def work(self, answers: Answers) -> Work:
        return self.starter.work_in(cells_of(self.homework.notebook(answers)))

    def different_pairs(self) -> dict[str, list[bool]]:
        """Whether each pair raises an alarm, with no class from which to learn what is common."""
        homework, solution = self.homework, self.homework.solution
        rounds = [
            {q: each[i] for q, each in homework.right.items() if i < len(each)}
            for i in range(max(map(len, homework.right.values())))
        ]
        pairs = {
            "right answers to one question": [
                pair
                for q, right in homework.right.items()
                for pair in combinations([{q: each} for each in [*right, solution[q]]], 2)
            ],
            "notebooks of right answers": list(combinations([*rounds, solution], 2)),
            "a model answer and its rubric": [
                ({q: items}, {q: solution[q]}) for q, items in homework.rubric_items.items()
            ],
        }
        return {
            kind: [any(matches([self.work(one)], self.work(other))) for one, other in each]
            for kind, each in pairs.items()
        }

    def copies_found(self, seed: int, size: int = 40) -> dict[tuple[str, str, bool], bool]:
        """One copier at a time joins a class, in which only one student has the original."""
        homework, random = self.homework, Random(f"{self.homework.master.name} {seed}")
        original = homework.original(random)
        works = [self.work(homework.honest(random, original)) for _ in range(size - 2)]
        works.append(self.work(original))
        sources = {
            "classmate": (original, works[-1]),
            "solution": (homework.solution, self.solution),
        }
        found = {}
        for extent, (coded, written) in EXTENTS.items():
            taken = random.sample(homework.coded, len(homework.coded))[:coded]
            taken += random.sample(homework.written, len(homework.written))[:written]
            for source, (answers, work) in sources.items():
                for rework in (False, True):
                    copied = homework.disguised({q: answers[q] for q in taken}, random, rework)
                    copier = self.work(homework.honest(random, original) | copied)
                    found[extent, source, rework] = any(
                        {match.left, match.right} == {copier, work}
                        for match in matches([*works, copier], self.solution)
                    )
        return found

    def honest_class(self, size: int = 120) -> tuple[int, float]:
        """How many are listed, and the processor's seconds from the stored files to the pages."""
        homework, random = self.homework, Random(self.homework.master.name)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Folder(Path(scratch))
            folder.begin(homework.master, "")
            for number in range(size):
                record = Record(Student(f"student {number}"))
                notebook = nbformat.writes(homework.notebook(homework.honest(random, {})))
                record.notebook = folder.keep(record, notebook.encode())
                folder.save(record)
            start = time.process_time()
            notice_copies(folder, homework.master)
            seconds = time.process_time() - start
            return sum(bool(record.similar) for record in folder.records()), seconds


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def count(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def main() -> None:
    print("python benchmarks/copying.py")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    sets = {label: [Experiment(name) for name in names] for label, names in SETS.items()}

    heading("False alarms between different answers, with no class around them", "Pairs", *sets)
    pairs = [[each.different_pairs() for each in experiments] for experiments in sets.values()]
    for kind in pairs[0][0]:
        row(kind, *(count([alarm for each in one for alarm in each[kind]]) for one in pairs))

    title = "A class of 120 who draw on the same few coded answers, and write film reviews"
    heading(title, "Assignment", "Students listed", "Seconds")
    for experiment in (each for experiments in sets.values() for each in experiments):
        listed, seconds = experiment.honest_class()
        row(experiment.homework.master.name, listed, f"{seconds:.1f}")

    print("\nDisguised: new names, layout and comments; 1 word in 10 replaced.")
    print("Reworked: also statements added and operands swapped; 1 word in 4 replaced.")
    for label, experiments in sets.items():
        trials = [each.copies_found(seed) for each in experiments for seed in range(TRIALS)]
        cases = [(s, rework) for s in ("classmate", "solution") for rework in (False, True)]
        columns = [f"{s}, {'reworked' if rework else 'disguised'}" for s, rework in cases]
        heading(f"Copies found in a class of 40 ({label})", "Copied", *columns)
        for extent in EXTENTS:
            row(extent, *(count([found[extent, *case] for found in trials]) for case in cases))


if __name__ == "__main__":
    main()
