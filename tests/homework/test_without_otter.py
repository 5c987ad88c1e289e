"""We read Otter's test files as Otter does, and a student's checks do not need it."""

import subprocess
import sys
from pathlib import Path

import pytest
from otter.test_files import ExceptionTestFile, OKTestFile

from linclass import homework
from linclass.homework.checking.otter_formats import load

# What version 0.1 released from the small master. Never regenerate it.
HANDED_OUT = Path(__file__).with_name("handed_out") / "hw9.json"


def as_functions(total, stated, all_or_nothing):
    source = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q'\n"
    source += f"points = {total}\n" + "all_or_nothing = True\n" * all_or_nothing
    for i, points in enumerate(stated):
        options = ["", "hidden=True, success_message='Yes'", "failure_message='No'"][i]
        source += f"@test_case(points={points}, {options})\ndef test_{i}(f): pass\n"
    return source, ExceptionTestFile.from_string(source)


def as_doctests(total, stated, all_or_nothing):
    options = [{"hidden": False}, {}, {"hidden": True, "failure_message": "No"}]
    cases = [{"code": "  >>> f(1)\n  2", "points": p} | options[i] for i, p in enumerate(stated)]
    test = {"name": "q", "points": total, "suites": [{"cases": cases}]}
    test |= {"all_or_nothing": True} if all_or_nothing else {}
    return f"OK_FORMAT = True\ntest = {test}", OKTestFile.from_spec(test)


@pytest.mark.parametrize("form", [as_functions, as_doctests])
@pytest.mark.parametrize("total", [None, 7, 6.5, [1, 2, 4], [0, None, None], [3, None, 1]])
def test_points_and_settings_are_those_that_otter_reads(form, total):
    def facts(cases):
        return [(case.points, case.hidden, case.failure_message) for case in cases]

    for stated in [[None] * 3, [0, None, None], [2, None, None], [1, 2, 3], [0, 0, 0]]:
        for all_or_nothing in [False, True]:
            source, otters = form(total, stated, all_or_nothing)
            assert facts(load(source).cases) == facts(otters.test_cases)
            assert load(source).all_or_nothing == otters.all_or_nothing == all_or_nothing


@pytest.mark.parametrize("body", ["2 * x", "x", "2.0", "1 / 0", "print(2)", "print(0) or 2"])
def test_a_doctest_passes_when_otter_passes_it(body, capsys):
    source, otters = as_doctests(1, [None], False)
    names = {"homework": homework, "source": source}
    exec(f"def f(x): return {body}\nhomework.check('q', source)", names)
    said = capsys.readouterr().out
    otters.run(names)
    assert f"q: {otters.passed_all:d} of 1 public checks pass." in said


def test_a_notebook_of_the_first_release_is_checked_with_no_otter(course):
    script = """if True:
        import json, sys
        sys.modules["otter"] = None
        for cell in json.load(open(sys.argv[1], encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]).replace("...", "return 2 * x"))
    """
    command = [sys.executable, "-X", "utf8", "-c", script, HANDED_OUT]
    said = subprocess.check_output(command, cwd=course.root, encoding="utf-8")
    assert "q1: 1 of 1 public checks pass." in said
    assert "q3: 0 of 1 public checks pass." in said


def test_a_notebook_of_the_first_release_is_graded(course):
    filled = HANDED_OUT.read_text("utf-8").replace("...", "return 2 * x")
    course.submit("early", filled.replace("_Type your answer here,", "My reason,"))
    row = course.grade()["early"]
    assert (row["q1"], row["q3"]) == ("4", "0")
    assert "My reason" in (course.out / "written/q2.html").read_text("utf-8")
