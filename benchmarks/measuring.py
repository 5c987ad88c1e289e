"""Time and memory of one piece of work, on one thread, in a process of its own. Linux only."""

import multiprocessing
import os
import platform
import resource
import signal
import sys
import time
import warnings
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits


class Run(NamedTuple):
    seconds: float  # the best of the runs
    first_seconds: float
    megabytes: float  # how far the process's resident memory rose
    result: Any


def measure(
    work: Callable[[], Any], judge: Callable[[Any], Any] = lambda _: None, limit: float = 0
) -> Run | None:
    """The best time of up to five runs, or None if the first takes more than `limit` seconds.

    `judge` is not timed. It turns what the work returned into the run's result.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child() -> None:
        warnings.simplefilter("ignore")  # the objective says whether a solver converged
        threadpool_limits(1)
        before = _peak_megabytes()
        signal.setitimer(signal.ITIMER_REAL, limit)
        seconds, made = _timed(work)
        signal.setitimer(signal.ITIMER_REAL, 0)
        megabytes = _peak_megabytes() - before
        again = [_timed(work)[0] for _ in range(min(4, int(1.5 / seconds)))]
        sender.send(Run(min([seconds, *again]), seconds, megabytes, judge(made)))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        process.join()
        if process.exitcode != -signal.SIGALRM:
            raise
        return None
    finally:
        process.join()


def finished(work: Callable[[], Any], judge: Callable[[Any], Any] = lambda _: None) -> Run:
    run = measure(work, judge)
    assert run is not None
    return run


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    made = work()
    return time.perf_counter() - began, made


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def print_heading() -> None:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    libraries = ["scikit-learn", "numpy", "scipy", "numba"]
    print(f"Command: python benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:])
    print(f"Hardware: {names[0] if names else platform.machine()}, one of {os.cpu_count()} cores")
    print(f"Python {platform.python_version()},", ", ".join(f"{n} {version(n)}" for n in libraries))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
