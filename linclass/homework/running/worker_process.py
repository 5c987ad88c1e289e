"""The process in which a student's cells run. It reports each step, so that it can be killed."""

import multiprocessing
import os
import signal
import sys
import threading
from dataclasses import asdict
from multiprocessing.connection import Connection
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from linclass.homework.authoring.student_notebook import Question
from linclass.homework.checking import otter_tests
from linclass.homework.student import public_checks

# These would change the installation that all the students share, or wait for a person.
_SKIPPED_MAGICS = ["pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb", "sx"]
_SKIPPED_CELL_MAGICS = ["bash", "sh", "script", "system", "sx", "!", "debug"]


def work(steps: dict[int, str | Question], folder: str, report: Connection) -> None:
    """Run each cell, and each question's tests, in order."""
    shell = _isolated_shell(folder)
    perfect, me = set(), os.getpid()
    for number, step in steps.items():
        if os.getpid() != me:  # a cell forked, and only one of us may report
            os._exit(0)
        report.send(("step", number))
        if isinstance(step, str):
            result = shell.run_cell(step, store_history=False)
            if error := result.error_before_exec or result.error_in_exec:
                report.send(("error", f"{type(error).__name__}: {error}"[:200]))
        elif step.name not in perfect:
            hints = []
            for outcome in otter_tests.run_tests(step.tests, shell.user_ns, step.allowed):
                report.send(("outcome", asdict(outcome)))
                hints.append(outcome.hint)
            if not any(hints):
                perfect.add(step.name)
    report.send(("done", None))
    threading.Event().wait()  # to be killed, along with whatever the student started


def _isolated_shell(folder: str) -> InteractiveShell:
    os.chdir(folder)
    sys.path.insert(0, folder)
    os.environ.update(IPYTHONDIR=folder, PIP_NO_INDEX="1", PIP_DRY_RUN="1", PYTHONBREAKPOINT="0")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C would count as the student's error
    threading.Thread(target=_die_with_parent, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    # Or printing an α would fail in a locale that has none.
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    public_checks.grading = True
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, ast_node_interactivity="none")
    shell.system = shell.getoutput = shell.showtraceback = _nothing  # type: ignore[method-assign]
    for kind, names in [("line", _SKIPPED_MAGICS), ("cell", _SKIPPED_CELL_MAGICS)]:
        for name in names:
            shell.register_magic_function(_nothing, kind, name)
    return shell


def _nothing(*arguments: Any, **options: Any) -> Any:
    return None


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
