"""Letting a cell wait for an answer that is not written yet, where it would have failed.

A cell that raises an error stops Run All in Colab and VS Code, however quietly it is shown. So a
cell is read before it runs, and cut short at the first statement that needs such an answer.
"""

import ast
import sys
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any

from linclass.homework.checking.syntax import Definition, Names, has_gap
from linclass.homework.student import public_checks

_ANNOUNCE = f"__import__({__name__!r}, fromlist=['current']).current().announce()"


def begin(answers: Mapping[str, Sequence[str]]) -> None:
    """From now on, a cell that needs an unwritten answer says so in a line, and does not fail.

    Outside IPython, and in the grader, this does nothing.

    Args:
        answers: For each question, the names that its answer defines.
    """
    if public_checks.grading or not (shell := running_shell()):
        return
    if not (waiting := current()):
        waiting = Waiting(shell.user_ns)
        shell.ast_transformers.append(waiting)
    waiting.answers = answers


def running_shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def current() -> "Waiting | None":
    transformers = getattr(running_shell(), "ast_transformers", [])
    return next((each for each in transformers if isinstance(each, Waiting)), None)


class Waiting(ast.NodeTransformer):
    """Follows the statements that a kernel is given, and withholds those that must wait."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.answers: Mapping[str, Sequence[str]] = {}
        self.latest: dict[str, ast.stmt] = {}  # the statement that last gave each name a value
        self.withheld: dict[str, set[str]] = {}  # the answers for which a name's statement waited
        self.message = ""

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        kept, awaited = [], set[str]()
        for statement in cell.body:
            names = Names(statement)
            answered = {name for name in names.written if self._questions(name)}
            needed = self._awaited(names.read)
            if has_gap(statement) and not _only_names_a_gap(statement):
                needed |= answered
            awaited |= needed
            # Later answers and their checks may need the definitions that follow.
            harmless = answered or isinstance(statement, Definition | ast.Import | ast.ImportFrom)
            if needed or (awaited and not harmless):
                changed = {n for n in names.changed if not self._is_module(n)}
                self.withheld |= dict.fromkeys(names.written | changed, needed or set(awaited))
                self.latest |= dict.fromkeys(answered, statement)
            else:
                kept.append(statement)
                self.latest |= dict.fromkeys(names.written, statement)
                for name in names.written:
                    self.withheld.pop(name, None)
        if awaited:
            self.message = self._describe(awaited)
            cell.body = [*kept, *ast.parse(_ANNOUNCE).body]
        return cell

    def announce(self) -> None:
        if self.message:  # once, though %timeit runs its statement many times
            print(self.message)
        self.message = ""
        if pyplot := sys.modules.get("matplotlib.pyplot"):  # axes that the cell made and never used
            for figure in map(pyplot.figure, pyplot.get_fignums()):
                if not any(axes.has_data() for axes in figure.axes):
                    pyplot.close(figure)

    def unwritten(self, name: str) -> bool:
        if not self._questions(name):
            return False
        return has_gap(self.latest[name]) if name in self.latest else name not in self.namespace

    def _awaited(self, names: Iterable[str]) -> set[str]:
        """The answers that these names need, directly or through functions and earlier cells."""
        awaited, seen, queue = set(), set(), list(names)
        while queue:
            if (name := queue.pop()) in seen:
                continue
            seen.add(name)
            if self.unwritten(name):
                awaited.add(name)
            elif causes := set(filter(self.unwritten, self.withheld.get(name, []))):
                awaited |= causes
            elif name in self.withheld and name not in self.namespace:
                awaited |= self.withheld[name]  # written since, but that cell has not run again
            elif name in self.latest:
                queue += Names(self.latest[name]).read_later
        return awaited

    def _describe(self, awaited: set[str]) -> str:
        missing = set(filter(self.unwritten, awaited))
        by_question = {
            question: " and ".join(f"`{name}`" for name in names if name in (missing or awaited))
            for question, names in self.answers.items()
        }
        listed = ", ".join(f"{q} ({names})" for q, names in by_question.items() if names)
        if missing:
            return f"This cell is waiting for your answer to {listed}."
        return f"This cell needs an earlier one, which waited for {listed}. Run the cells above."

    def _questions(self, name: str) -> list[str]:
        return [question for question, names in self.answers.items() if name in names]

    def _is_module(self, name: str) -> bool:
        imported = isinstance(self.latest.get(name), ast.Import | ast.ImportFrom)
        return imported or isinstance(self.namespace.get(name), ModuleType)


def _only_names_a_gap(statement: ast.stmt) -> bool:
    """`x = ...` and a blank function can run, whereas `a, b = ...` cannot."""
    if isinstance(statement, ast.Assign):
        return all(isinstance(target, ast.Name) for target in statement.targets)
    return isinstance(statement, Definition | ast.AnnAssign)
