"""The checks of the five assignments accept right answers, and name the mistake in wrong ones.

`answers/hwN.py` holds other answers to each coded question. Each is a function that defines the
question's names and returns `locals()`. It may take names from the solution as arguments.

- `q1_right…` is correct, and written differently from the solution.
- `q1_wrong…` makes a realistic mistake. Its docstring is a part of the hint that it must get.
- `q1_library…` hands the work to linclass or scikit-learn.
- `q1_fitted` passes the public checks alone. Without one, the solution's outputs are replayed.
"""

import copy
import inspect
import itertools
import re
import runpy
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.checking import otter_tests
from linclass.homework.checking.otter_formats import load

HERE = Path(__file__).parent
MASTERS = {path.stem: path for path in sorted((HERE.parents[1] / "homework").glob("hw*.ipynb"))}
ANSWERS = {name: runpy.run_path(str(HERE / "answers" / f"{name}.py")) for name in MASTERS}


@cache
def master(name):
    return read_master(MASTERS[name])


@cache
def names_of(name, version):
    """What the notebook defines. A blank notebook's later cells may fail, as they would in use."""
    names = {"__name__": "__main__"}
    for cell in getattr(master(name), version).cells:
        skipped = "otter_ignore" in cell.metadata.get("tags", []) or "homework.check" in cell.source
        if cell.cell_type == "code" and not skipped:
            try:
                exec(cell.source, names)
            except Exception:
                if version == "solution":
                    raise
    plt.close("all")
    return names


def question_of(name, answer):
    return next(q for q in master(name).coded if q.name == answer.partition("_")[0])


def outcomes(question, names):
    return otter_tests.settle(
        list(otter_tests.run_tests(question.tests, names, question.allowed)), False
    )


def with_answer(name, answer):
    names, function = names_of(name, "solution"), ANSWERS[name][answer]
    given = {parameter: names[parameter] for parameter in inspect.signature(function).parameters}
    return names | function(**given)


def answers(kind):
    return [
        (name, each)
        for name in ANSWERS
        for each in ANSWERS[name]
        if re.match(rf"q\d+_{kind}", each)
    ]


CODED = sorted({(name, answer.partition("_")[0]) for name, answer in answers("right")})


def asked_for(question):
    """The names that the question's tests take from the notebook."""
    cases = load(question.tests).cases
    return {name for case in cases for name in inspect.signature(case.body).parameters}


@pytest.mark.parametrize("name", MASTERS)
def test_an_assignment_has_all_its_parts(name):
    assert master(name).name == name
    assert sum(question.points for question in master(name).questions) == 100
    assert len(master(name).written) >= 3
    assert all("**Rubric" in question.rubric for question in master(name).written)
    for question in master(name).coded:
        tests = otter_tests.untried(question.tests)
        assert 0 < sum(test.points for test in tests if not test.hidden) <= question.points / 2
        kinds = [a.split("_")[1] for a in ANSWERS[name] if a.startswith(f"{question.name}_")]
        assert kinds.count("right") >= 1
        assert kinds.count("wrong") >= 2
        assert (kinds.count("library") >= 1) == (question.allowed is not None)


@pytest.mark.parametrize(("name", "question"), CODED)
def test_the_solution_gets_full_marks_with_every_other_answer_blank(name, question):
    question, solution = question_of(name, question), names_of(name, "solution")
    others = {n for q in master(name).coded for n in asked_for(q)} - asked_for(question)
    kept = {n: solution[n] for n in others}
    try:
        solution.update({n: names_of(name, "student")[n] for n in others})
        assert [o.hint for o in outcomes(question, solution) if o.hint] == []
    finally:
        solution.update(kept)


@pytest.mark.parametrize(("name", "question"), CODED)
def test_a_blank_gets_nothing_and_is_told_so(name, question):
    hints = [o.hint for o in outcomes(question_of(name, question), names_of(name, "student"))]
    assert all("not written yet" in hint for hint in hints)


@pytest.mark.parametrize(("name", "answer"), answers("right"))
def test_another_right_answer_gets_full_marks(name, answer):
    assert [
        o.hint for o in outcomes(question_of(name, answer), with_answer(name, answer)) if o.hint
    ] == []


@pytest.mark.parametrize(("name", "answer"), answers("wrong"))
def test_a_wrong_answer_loses_points_and_gets_its_hint(name, answer):
    question, hint = question_of(name, answer), inspect.getdoc(ANSWERS[name][answer])
    found = outcomes(question, with_answer(name, answer))
    assert otter_tests.score(found) < question.points
    assert len(hint) >= 15
    assert hint in " ".join(outcome.hint for outcome in found)


@pytest.mark.parametrize(("name", "answer"), answers("library"))
def test_calling_a_library_earns_nothing_and_is_told_why(name, answer):
    found = outcomes(question_of(name, answer), with_answer(name, answer))
    assert otter_tests.score(found) == 0
    assert "write the thing yourself" in found[0].hint


def replaying(question, solution):
    """Functions that give the solution's outputs on the public checks, whatever they are asked."""
    outputs = {name: [] for name in asked_for(question)}

    def recorder(name):
        def record(*arguments, **options):
            result = solution[name](*arguments, **options)
            outputs[name].append(copy.deepcopy(result))
            return result

        return record

    def player(name):
        tape = itertools.cycle(outputs[name] or [None])
        return lambda *arguments, **options: copy.deepcopy(next(tape))

    for case in load(question.tests).cases:
        if not case.hidden:
            case.body(*map(recorder, inspect.signature(case.body).parameters))
    return {name: player(name) for name in outputs}


@pytest.mark.parametrize(("name", "question"), CODED)
def test_an_answer_fitted_to_the_public_checks_loses_half_or_more(name, question):
    by_hand, question = f"{question}_fitted", question_of(name, question)
    if by_hand in ANSWERS[name]:
        found = outcomes(question, with_answer(name, by_hand))
    else:
        found = outcomes(question, replaying(question, names_of(name, "solution")))
    assert [o.hint for o in found if o.hint and not o.hidden] == []
    assert otter_tests.score(found) <= question.points / 2
