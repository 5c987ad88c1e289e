"""Grading one notebook under limits of time and memory.

A step that breaks a limit, or kills its process, is given up. The notebook then runs again in a
new process without that step, so that the fault costs nothing else.
"""

import multiprocessing
import os
import pickle
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Event, Lock
from typing import Any, NamedTuple

import psutil

from linclass.homework.authoring.master import Master
from linclass.homework.authoring.student_notebook import CHECK_CALL, Question
from linclass.homework.checking import otter_tests
from linclass.homework.checking.otter_formats import load
from linclass.homework.checking.otter_tests import Outcome
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.running import worker_process
from linclass.homework.running.limits import Limits
from linclass.homework.running.submitted_notebook import Cell

_MOST_STOPS = 15
_STARTING = Lock()
_NO_REPORT: tuple[Any, Any] = (None, None)
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


@dataclass
class _Run:
    """What has been learned about a notebook so far, by the numbers of its steps."""

    steps: dict[int, str | Question]
    outcomes: dict[int, list[Outcome]] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    stopped: dict[int, str] = field(default_factory=dict)

    def remaining(self) -> dict[int, str | Question]:
        given_up = [self.steps[number] for number in self.stopped]
        return {
            number: step
            for number, step in self.steps.items()
            if number not in self.outcomes and number not in self.stopped
            if isinstance(step, str) or step not in given_up
        }


class Result(NamedTuple):
    outcomes: dict[str, list[Outcome]]  # of each coded question
    notes: list[str]  # for the student, on each cell that did not run to its end
    looks: list[str]  # for the instructor


def grade_cells(
    master: Master, cells: list[Cell], limits: Limits, interrupted: Event | None = None
) -> Result:
    needed = [cell for cell in cells if "otter_ignore" not in cell.tags]
    outcomes, notes = _grade(master, needed, limits, interrupted or Event())
    every = [outcome for each in outcomes.values() for outcome in each]
    if len(needed) < len(cells) and any(outcome.undefined_name for outcome in every):
        # A student cannot see which cells are skipped, and may have used a name from one.
        whole, notes = _grade(master, cells, limits, interrupted or Event())
        outcomes = {name: max(whole[name], outcomes[name], key=otter_tests.score) for name in whole}
    hints = [outcome.hint for each in outcomes.values() for outcome in each]
    return Result(outcomes, notes, [] if any(not hint for hint in hints) else ["no check passed"])


def _grade(
    master: Master, cells: list[Cell], limits: Limits, interrupted: Event
) -> tuple[dict[str, list[Outcome]], list[str]]:
    run = _Run(dict(enumerate(_steps(master, cells))))
    while not _attempt(master, run, limits, interrupted):
        if len(run.stopped) > _MOST_STOPS:
            raise Ungradable(f"more than {_MOST_STOPS} of its cells and tests had to be stopped")
    best = {
        question.name: max(
            (_settled(run, n, question) for n, step in run.steps.items() if step is question),
            key=otter_tests.score,
        )
        for question in master.coded
    }
    faults = {n: f"raised {error}" for n, error in run.errors.items()} | run.stopped
    notes = [
        f"The cell that begins “{step.strip().splitlines()[0][:60]}” {faults[number]}"
        for number, step in run.steps.items()
        if number in faults and isinstance(step, str)
    ]
    return best, notes[:20]


def _steps(master: Master, cells: list[Cell]) -> list[str | Question]:
    """A question is tested at its check cell and, unless perfect there, again at the end."""
    code = [cell.source for cell in cells if cell.kind == "code" and cell.source.strip()]
    checked_at = {name: i for i, source in enumerate(code) for name in CHECK_CALL.findall(source)}
    steps: list[str | Question] = []
    for i, source in enumerate(code):
        steps += [source, *(q for q in master.coded if checked_at.get(q.name) == i)]
    return [*steps, *master.coded]


def _settled(run: _Run, number: int, question: Question) -> list[Outcome]:
    done = run.outcomes.get(number, [])
    hint = f"Your answer {run.stopped.get(number, 'was not tested again')}."
    rest = [replace(o, hint=hint) for o in otter_tests.untried(question.tests)[len(done) :]]
    return otter_tests.settle(done + rest, load(question.tests).all_or_nothing)


def _attempt(master: Master, run: _Run, limits: Limits, interrupted: Event) -> bool:
    """Run the remaining steps in a new process and a new folder. False if one had to be stopped."""
    context = _process_context()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in master.grader_files:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(master.path.parent / name, Path(folder, name))
        reports, report = context.Pipe(duplex=False)
        worker = context.Process(target=worker_process.work, args=(run.remaining(), folder, report))
        _start(worker)
        report.close()
        try:
            return _supervise(worker.pid, reports, run, limits, interrupted)
        finally:
            with suppress(psutil.Error):
                for child in psutil.Process(worker.pid).children(recursive=True):
                    child.kill()
            worker.kill()
            worker.join()
            reports.close()


def _start(worker: Any) -> None:
    """With our settings, which NumPy reads on import, and which the caller must not keep."""
    with _STARTING:
        before = {name: os.environ[name] for name in _ENVIRONMENT if name in os.environ}
        os.environ.update(_ENVIRONMENT)
        try:
            worker.start()
        finally:
            for name in _ENVIRONMENT:
                del os.environ[name]
            os.environ.update(before)


def _process_context() -> Any:
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    # Forking a process that has the imports saves seconds on each notebook.
    heavy = ["linclass.datasets", "linclass.plots", "pandas", worker_process.__name__]
    multiprocessing.set_forkserver_preload(heavy)
    return multiprocessing.get_context("forkserver")


def _supervise(
    pid: int, reports: Connection, run: _Run, limits: Limits, interrupted: Event
) -> bool:
    step, growth = None, Counter[int]()
    began = cpu_then = memory = 0.0
    while not interrupted.is_set():
        try:
            kind, content = reports.recv() if reports.poll(0.05) else _NO_REPORT
            if kind == "done":
                return True
            if kind == "outcome" and step is not None:
                run.outcomes.setdefault(step, []).append(Outcome(**content))
            elif kind == "error" and step is not None:
                run.errors[step] = content
        except (EOFError, OSError, pickle.UnpicklingError):
            if step is None:
                raise HomeworkError("The process that runs notebooks could not start.") from None
            run.stopped[step] = "ended the Python process, as a dead kernel does"
            return False
        before = memory
        cpu, memory = _usage(pid, cpu_then, memory)
        if step is not None:
            growth[step] += int(memory - before)
        if kind == "step":
            step = content
        if kind or step is None:
            began, cpu_then = time.monotonic(), cpu
        if step is not None and memory > limits.megabytes * 1e6:
            # The step that took the most, which need not be the one that took the last.
            run.stopped[growth.most_common(1)[0][0] if growth else step] = (
                f"needed more than {limits.megabytes:g} MB of memory, and was stopped"
            )
            if step not in run.stopped:
                run.outcomes.pop(step, None)  # it was cut short, and will run again
            return False
        # The processor's time, so that a busy computer fails nobody; the clock's, for a sleeper.
        if (
            step is not None
            and max(cpu - cpu_then, (time.monotonic() - began) / 3) > limits.seconds
        ):
            run.stopped[step] = f"ran for more than {limits.seconds:g} seconds, and was stopped"
            return False
    raise KeyboardInterrupt


def _usage(pid: int, cpu: float, memory: float) -> tuple[float, float]:
    """Seconds and bytes, or the last ones known if it has died with reports still unread."""
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        return sum(worker.cpu_times()[:2]), worker.memory_info().rss
    return cpu, memory
