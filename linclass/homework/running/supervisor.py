"""Running one notebook under limits of time and memory.

A statement or test that breaks a limit, or kills its process, is given up. The notebook then runs
again in a new process without it, so that the fault costs nothing else.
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
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Event, Lock
from typing import Any

import psutil

from linclass.homework.checking.otter_tests import Outcome
from linclass.homework.errors import HomeworkError, Ungradable
from linclass.homework.running import worker_process
from linclass.homework.running.limits import Limits
from linclass.homework.running.run import Run

_MOST_STOPS = 15
_POLL = 0.05  # seconds
_STARTING = Lock()
_NO_REPORT: tuple[Any, Any] = (None, None)
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


def carry_out(run: Run, limits: Limits, interrupted: Event | None = None) -> Run:
    while not _attempt(run, limits, interrupted or Event()):
        if len(run.stopped) > _MOST_STOPS:
            raise Ungradable(f"more than {_MOST_STOPS} of its cells and tests had to be stopped")
    return run


def _attempt(run: Run, limits: Limits, interrupted: Event) -> bool:
    """Run the remaining steps in a new process and a new folder. False if one had to be stopped."""
    context = _process_context()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in run.files:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(run.folder / name, Path(folder, name))
        reports, report = context.Pipe(duplex=False)
        worker = context.Process(target=worker_process.work, args=(run, folder, report))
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
        # It must import what we did, and not a package of that name in the current folder.
        settings = _ENVIRONMENT | {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
        before = {name: os.environ[name] for name in settings if name in os.environ}
        os.environ.update(settings)
        try:
            worker.start()
        finally:
            for name in settings:
                del os.environ[name]
            os.environ.update(before)


def _process_context() -> Any:
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    # Forking a process that has the imports saves seconds on each notebook.
    heavy = ["linclass.datasets", "linclass.plots", "pandas", worker_process.__name__]
    multiprocessing.set_forkserver_preload(heavy)
    return multiprocessing.get_context("forkserver")


def _supervise(pid: int, reports: Connection, run: Run, limits: Limits, interrupted: Event) -> bool:
    step, statement, growth = None, None, Counter[int]()
    waited = cpu_then = memory = 0.0
    clock = time.monotonic()
    while not interrupted.is_set():
        try:
            kind, content = reports.recv() if reports.poll(_POLL) else _NO_REPORT
            if kind == "done":
                return True
            if kind == "outcome" and step is not None:
                run.outcomes.setdefault(step, []).append(Outcome(**content))
            elif kind == "error" and step is not None:
                run.errors[step] = content
            elif kind == "rescued" and step is not None:
                run.rescued.add(step)
            elif kind == "statement":
                statement = content
        except (EOFError, OSError, pickle.UnpicklingError):
            if step is None:
                raise HomeworkError("The process that runs notebooks could not start.") from None
            run.stop(step, statement, "ended the Python process, as a dead kernel does")
            return False
        before = memory
        cpu, memory = _usage(pid, cpu_then, memory)
        if step is not None:
            growth[step] += int(memory - before)
        if kind == "step":
            step, statement = content, None
        # A much longer gap means that the grader was suspended, as by Ctrl-Z or a closed lid.
        then, clock = clock, time.monotonic()
        waited += min(clock - then, 5 * _POLL)
        if kind in ("step", "outcome") or step is None:
            waited, cpu_then = 0, cpu
        if step is not None and memory > limits.megabytes * 1e6:
            # The step that took the most, which need not be the one that took the last.
            greedy = growth.most_common(1)[0][0] if growth else step
            reason = f"needed more than {limits.megabytes:g} MB of memory, and was stopped"
            run.stop(greedy, statement if greedy == step else None, reason)
            if greedy != step:
                run.outcomes.pop(step, None)  # it was cut short, and will run again
            return False
        # The processor's time, so that a busy computer fails nobody; the clock's, for a sleeper.
        if step is not None and max(cpu - cpu_then, waited / 3) > limits.seconds:
            reason = f"ran for more than {limits.seconds:g} seconds, and was stopped"
            run.stop(step, statement, reason)
            return False
    raise KeyboardInterrupt


def _usage(pid: int, cpu: float, memory: float) -> tuple[float, float]:
    """Seconds and bytes, or the last ones known if it has died with reports still unread."""
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        return sum(worker.cpu_times()[:2]), worker.memory_info().rss
    return cpu, memory
