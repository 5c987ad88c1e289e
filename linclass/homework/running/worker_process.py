"""The process in which a student's cells run. It reports each step, so that it can be killed."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import asdict
from multiprocessing.connection import Connection
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config

from linclass.homework.checking import otter_tests
from linclass.homework.running.run import Run
from linclass.homework.student import public_checks

# These would change the installation that all the students share, or wait for a person.
_SKIPPED_MAGICS = ["pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "debug", "pdb", "sx"]
_SKIPPED_CELL_MAGICS = ["bash", "sh", "script", "system", "sx", "!", "debug"]


class _Shell(InteractiveShell):
    """Goes on past a statement that fails, as one that was written for Colab does anywhere else."""

    def run_past_errors(
        self, source: str, omitted: int | None, tell: Callable[[str, Any], None]
    ) -> None:
        self._omitted, self._tell, self._begun = omitted, tell, 0
        self._names_at_error: set[str] | None = None
        if error := self.run_cell(source, store_history=False).error_before_exec:
            self._failed(error)
        if self._names_at_error is not None and self.user_ns.keys() - self._names_at_error:
            tell("rescued", None)

    async def run_code(
        self, code_obj: Any, result: ExecutionResult | None = None, *, async_: bool = False
    ) -> bool:
        """IPython calls this for each statement, and ends the cell if it returns True."""
        number, self._begun = self._begun, self._begun + 1
        if number == self._omitted:
            return False
        self._tell("statement", number)
        failed = await super().run_code(code_obj, result, async_=async_)
        if not (failed and result and result.error_in_exec):
            return False
        self._failed(result.error_in_exec)
        return isinstance(result.error_in_exec, SystemExit)

    def _failed(self, error: BaseException) -> None:
        if self._names_at_error is None:
            self._names_at_error = set(self.user_ns)
            self._tell("error", f"{type(error).__name__}: {error}".removesuffix(": ")[:200])


def work(run: Run, folder: str, report: Connection) -> None:
    """Run each remaining cell, and each question's tests, in order."""
    shell = _isolated_shell(folder)
    public_checks.grading = not run.as_student
    perfect, me = set(), os.getpid()

    def tell(kind: str, content: Any) -> None:
        if os.getpid() != me:  # a cell forked, and only one of us may report
            os._exit(0)
        report.send((kind, content))

    for number, step in run.remaining().items():
        tell("step", number)
        if isinstance(step, str):
            shell.run_past_errors(step, run.omitted.get(number), tell)
        elif step.name not in perfect:
            hints = []
            for outcome in otter_tests.run_tests(step.tests, shell.user_ns, step.allowed):
                tell("outcome", asdict(outcome))
                hints.append(outcome.hint)
            if not any(hints):
                perfect.add(step.name)
    tell("done", None)
    threading.Event().wait()  # to be killed, along with whatever the student started


def _isolated_shell(folder: str) -> _Shell:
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
    config = Config(HistoryManager={"enabled": False})
    shell = _Shell.instance(config=config, ast_node_interactivity="none")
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
