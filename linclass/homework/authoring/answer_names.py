"""Finding the names that a student must define, by comparing a master's two versions."""

import ast

from nbformat import NotebookNode

from linclass.homework.checking.syntax import Names, has_gap, statements


def answer_names(student: list[NotebookNode], solution: list[NotebookNode]) -> dict[str, list[str]]:
    """For each question, from cells that are labelled with theirs."""
    given, solved = _by_question(student), _by_question(solution)
    everything = [Names(statement) for each in given.values() for statement in each]
    used = {name for names in everything for name in names.read | names.read_later}
    answers = {}
    for question in filter(None, solved):
        stubs = given.get(question, [])
        supplied = set(map(ast.dump, stubs)) & set(map(ast.dump, solved[question]))
        gaps = [each for each in stubs if has_gap(each) and ast.dump(each) not in supplied]
        # A whole block may be cut out. Its private names are left out, as they would be hints.
        cut_out = set(_written(solved[question])) - set(_written(stubs))
        if names := [*_written(gaps), *sorted(cut_out & used)]:
            answers[question] = list(dict.fromkeys(names))
    return answers


def _by_question(cells: list[NotebookNode]) -> dict[str | None, list[ast.stmt]]:
    found: dict[str | None, list[ast.stmt]] = {}
    for cell in cells:
        if cell.cell_type == "code":
            question = cell.metadata.get("question")
            found.setdefault(question, []).extend(statements("".join(cell.source)))
    return found


def _written(block: list[ast.stmt]) -> list[str]:
    return [name for statement in block for name in sorted(Names(statement).written)]
