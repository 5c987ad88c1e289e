"""Made-up students for copying.py: honest ones, and ones who disguise another's answers."""

import ast
import builtins
import copy
import re
from functools import cache
from pathlib import Path
from random import Random

import nbformat

from linclass import datasets
from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.student_notebook import MARKER

ROOT = Path(__file__).parents[1]
Answers = dict[str, str]  # by question


class Homework:
    def __init__(self, name: str) -> None:
        self.master = read_master(ROOT / "homework" / f"{name}.ipynb")
        self.coded = [question.name for question in self.master.coded]
        self.written = [question.name for question in self.master.written]
        module = ast.parse((ROOT / "tests/homework/answers" / f"{name}.py").read_text("utf-8"))
        self.right = {q: _answers(module, f"{q}_right") for q in self.coded}
        self.wrong = {q: _answers(module, f"{q}_wrong") for q in self.coded}
        stubs, solved = self.master.student.cells, self.master.solution.cells
        self._places = _changed_cells(stubs, solved)
        self.solution = {q: solved[i].source for q, i in _changed_cells(solved, stubs).items()}
        self._unused_reviews = iter(Random(name).sample(_reviews(), len(_reviews())))
        self.rubric_items = {}
        for question in self.written:
            model_answer, _, items = self.solution[question].partition("**Rubric**")
            self.solution[question], self.rubric_items[question] = model_answer, items

    def notebook(self, answers: Answers) -> nbformat.NotebookNode:
        notebook = copy.copy(self.master.student)
        notebook.cells = [copy.copy(cell) for cell in notebook.cells]
        for question, source in answers.items():
            notebook.cells[self._places[question]].source = source
        return notebook

    def honest(self, random: Random, but_not: Answers) -> Answers:
        """Any of the stored answers, right or wrong, with film reviews for the written ones."""
        answers = {question: next(self._unused_reviews) for question in self.written}
        for question in self.coded:
            pool = self.right[question] + self.wrong[question]
            source = random.choice([each for each in pool if each != but_not.get(question)])
            answers[question] = _disguised_code(source, random, rework=False)
        return answers

    def original(self, random: Random) -> Answers:
        written = {question: next(self._unused_reviews) for question in self.written}
        return written | {question: random.choice(self.right[question]) for question in self.coded}

    def disguised(self, answers: Answers, random: Random, rework: bool) -> Answers:
        return {
            question: (_disguised_code if question in self.coded else _disguised_prose)(
                source, random, rework
            )
            for question, source in answers.items()
        }


def _changed_cells(
    cells: list[nbformat.NotebookNode], others: list[nbformat.NotebookNode]
) -> dict[str, int]:
    """The position of each question's last cell that the other version lacks."""
    same, question, places = {cell.source for cell in others}, None, {}
    for position, cell in enumerate(cells):
        if marker := MARKER.search(cell.source):
            question = marker[1]
        elif question and cell.source not in same:
            places[question] = position
    return places


def _answers(module: ast.Module, prefix: str) -> list[str]:
    """Each as a student's cell: the function's body, after the helpers that it needs."""
    functions = {each.name: each for each in module.body if isinstance(each, ast.FunctionDef)}
    sources = []
    for name in (name for name in functions if name.startswith(prefix)):
        body = [s for s in functions[name].body if ast.unparse(s) != "return locals()"]
        for statement in body:  # which grows
            used = [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
            body += [f for f in functions.values() if f.name in used and f not in body]
        sources.append(re.sub(r"(?m)^return ", "answer = ", ast.unparse(ast.Module(body, []))))
    return sources


@cache
def _reviews() -> list[str]:
    """Independent human writing on one subject, about as long as a written answer."""
    texts = (text.replace("<br />", "\n") for text in datasets.load("imdb").texts)
    return [text for text in texts if 120 <= len(text.split()) <= 300]


def _disguised_code(source: str, random: Random, rework: bool) -> str:
    """New names, layout and comments. Reworking also adds statements, and turns sums round."""
    tree = ast.parse(source)
    suffix = f"_{random.randrange(10**6)}"
    for node in ast.walk(tree):
        match node:
            case ast.Name(name) if not hasattr(builtins, name):
                node.id += suffix
            case ast.arg():
                node.arg += suffix
            case ast.BinOp(op=ast.Add() | ast.Mult()) if rework and random.random() < 0.5:
                node.left, node.right = node.right, node.left
            case ast.FunctionDef(body=body) | ast.For(body=body) if rework:
                body.insert(random.randint(1, len(body)), ast.parse("done = True").body[0])
    lines = ast.unparse(tree).splitlines()
    return "\n".join(line + random.choice(["", "", "  # my own step"]) for line in lines)


def _disguised_prose(source: str, random: Random, rework: bool) -> str:
    """One word in ten is replaced, or one in four."""
    share, others = (0.25 if rework else 0.1), random.choice(_reviews()).split()
    return re.sub(
        r"\b[A-Za-z]+\b",
        lambda word: random.choice(others) if random.random() < share else word[0],
        source,
    )
