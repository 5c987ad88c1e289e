"""An unfinished notebook in a real kernel: cells wait, and the last one says what is left."""

import json
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_raw_cell as raw

from linclass.homework.authoring.master import read_master

MASTERS = sorted((Path(__file__).parents[2] / "homework").glob("hw*.ipynb"))
WAITING = "This cell is waiting for your answer to "


class Kernel:
    def __init__(self, client):
        self.client = client

    def run(self, source):
        """What the cell shows, on one line. An error is its name after `Traceback`."""
        shown = []

        def keep(message):
            kind, content = message["msg_type"], message["content"]
            if kind == "error":
                shown.append(f"Traceback {content['ename']}")
            elif kind in ["stream", "display_data", "execute_result"]:
                shown.append(content.get("text") or content["data"]["text/plain"])

        options = {"output_hook": keep, "stop_on_error": False, "timeout": 600}
        reply = self.client.execute_interactive(source, **options)
        said = " ".join("".join(shown).split())
        assert (reply["content"]["status"] == "ok") == ("Traceback" not in said)
        return said

    def run_all(self, notebook):
        return [self.run(cell.source) for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture(scope="module")
def client():
    manager, client = start_new_kernel()
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def kernel(client, tmp_path):
    """As if restarted in the test's folder, which is much quicker than a new one."""
    kernel = Kernel(client)
    assert not kernel.run(f"""
import os, sys, linclass.homework
os.chdir({str(tmp_path)!r})
os.environ.pop("JPY_SESSION_NAME", None)
sys.modules.pop("google.colab", None)
linclass.homework.student.public_checks.latest.clear()
get_ipython().starting_dir = os.getcwd()
get_ipython().ast_transformers.clear()
%reset -f""")
    return kernel


@pytest.fixture
def begun(kernel):
    kernel.run("from linclass import homework\nhomework.begin({'q1': ['f'], 'q2': ['g', 'a']})")
    kernel.run("def f(x):\n    'Twice x.'\n    ...\ndef g(x):\n    return 1 / x")
    return kernel


@pytest.mark.parametrize(
    "cells",
    [
        ["f(1) + 1"],
        ["def h():\n    return f(1)", "h() + 1"],
        ["class C:\n    def m(self): return f(1)", "c = C()", "c.m() + 1"],
        ["y = f(1)", "z = y + 1", "[z * i for i in range(3)]"],
        ["y = 'stale'", "y = f(1)", "y += 1"],
        ["rows = {}\nfor i in range(3):\n    rows[i] = f(i)", "rows[2]"],
        ["rows = []\nrows.append(f(1))", "rows[0]"],
        ["f(1) + 1\nlater = 2", "later"],
        ["def f(x):\n    y = ...\n    return y + 1", "f(1)"],
        ["def f(x):\n    for i in x:\n        ...\n    return y", "f([1])"],
        ["%time f(1) + 1"],
        ["import matplotlib.pyplot as plt\n_, ax = plt.subplots()\nax.plot(f(1))"],
    ],
)
def test_a_cell_says_in_a_line_which_answer_it_needs(begun, cells):
    *earlier, last = map(begun.run, cells)
    assert "Traceback" not in "".join(earlier)
    assert last.partition(" CPU times")[0] == f"{WAITING}q1 (`f`)."


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        (["g(0)"], "Traceback ZeroDivisionError"),
        (["g(0) + 1\nf(1)"], "Traceback ZeroDivisionError"),
        (["misspelt"], "Traceback NameError"),
        (["y = f(1)", "y = 3", "y"], "3"),
        (["y = f(1)", "for y in [3]:\n    print(y)"], "3"),
        (["y = f(1)", "[y for y in [3]]"], "[3]"),
        (["f(1)\ndef h(): return 3", "h()"], "3"),
        (["import math\nf(1)\nmath.floor(1)", "math.floor(3.5)"], "3"),
        (["def f(x):\n    ...\n    return 3\nf(1)"], "3"),
        (["def f(x):\n    y = ...\n    y = 3\n    return y", "f(1)"], "3"),
        (["def supplied(): ...", "print(supplied())"], "None"),
        (
            ["rows = []", "rows.append(f(1))", "def f(x): return 3", "rows.append(f(1))\nrows"],
            "[3]",
        ),
        (["a = ...\nb = a + f(1)"], f"{WAITING}q1 (`f`), q2 (`a`)."),
        (["a, b = ..."], f"{WAITING}q2 (`a`)."),
        (
            ["y = f(1)", "def f(x): return 3", "y"],
            "This cell needs an earlier one, which waited for q1 (`f`). Run the cells above.",
        ),
    ],
)
def test_nothing_else_waits_and_a_bug_is_not_hidden(begun, cells, shown):
    assert list(map(begun.run, cells))[-1] == shown


@pytest.mark.parametrize(
    "master", [pytest.param(m, marks=[pytest.mark.slow] * (m.stem != "hw2")) for m in MASTERS]
)
def test_a_blank_assignment_runs_to_its_end(kernel, master):
    master = read_master(master)
    shown = kernel.run_all(master.student)
    assert "Traceback" not in "".join(shown)
    assert any(WAITING in each for each in shown)
    assert shown[-1].count("not written yet") == len(master.coded)


@pytest.mark.slow
@pytest.mark.parametrize("master", MASTERS)
@pytest.mark.parametrize("half", [0, 1])
def test_an_assignment_with_every_other_answer_runs_to_its_end(kernel, master, half):
    master = read_master(master)
    versions = [
        [c for c in nb.cells if c.cell_type == "code"] for nb in (master.student, master.solution)
    ]
    cells, answers = [], 0
    for blank, solved in zip(*versions, strict=True):
        answers += blank.source != solved.source
        cells.append(solved if answers % 2 == half else blank)
    shown = [kernel.run(cell.source) for cell in cells]
    assert "Traceback" not in "".join(shown)
    assert "✓" in shown[-1]
    assert "failing" not in shown[-1]
    assert "not written yet" in shown[-1]


def test_an_instructors_own_blocks_and_variables_are_waited_for(kernel, course):
    master = nbformat.read(course.master, 4)
    master.cells += [
        raw("# BEGIN QUESTION\nname: q4"),
        raw("# BEGIN SOLUTION"),
        code(
            "# BEGIN SOLUTION\nsecret = 2\nsize = secret + 1\n# END SOLUTION\nrate = 2  # SOLUTION"
        ),
        raw("# END SOLUTION"),
        raw("# END QUESTION"),
        code("size * rate * double(1)"),
    ]
    nbformat.write(master, course.master)
    student = read_master(course.master).student
    assert kernel.run_all(student)[-2] == f"{WAITING}q1 (`double`), q4 (`rate` and `size`)."
    assert "secret" not in json.dumps(student)


@pytest.mark.parametrize(
    ("body", "forgot"),
    [
        ("2 * x", True),
        ("if x > 5: return 2 * x", True),
        ("return x", False),
        ("if x: return 0", False),
    ],
)
def test_a_forgotten_return_is_named(kernel, course, body, forgot):
    shown = "".join(kernel.run_all(nbformat.reads(course.notebook(double=body), 4)))
    assert "q1: 0 of 1" in shown
    assert ("`double` returned None" in shown and "forgot a `return`" in shown) == forgot


@pytest.fixture
def opened(kernel, course):
    """A function that saves a notebook as mine.ipynb, runs it, and gives its last cell."""

    def open_(**answers):
        (course.root / "mine.ipynb").write_text(content := course.notebook(**answers), "utf-8")
        kernel.run("import os\nos.environ['JPY_SESSION_NAME'] = os.path.abspath('mine.ipynb')")
        kernel.run_all(notebook := nbformat.reads(content, 4))
        return notebook.cells[-1].source

    return open_


def test_the_last_cell_lists_what_is_left_and_follows_an_edit(kernel, course, opened):
    last = opened(cut="...", answer=" ")
    said = kernel.run(last)
    assert "✓ q1: 1 of 1 checks pass ✗ q3: 0 of 1 checks pass; not written yet: cut" in said
    assert "✗ q2: blank" in said
    assert said.endswith(f"Save, and hand in {course.root / 'mine.ipynb'}")
    assert "not what was last run" not in said
    kernel.run("def double(x): return x\ndef cut(x): return x.split()")
    said = kernel.run(last)
    assert "✗ q1: 0 of 1" in said
    assert "✓ q3: 1 of 1" in said
    assert "not what was last run: see cut, double" in said


def test_the_last_cell_notices_an_edit_that_was_saved_and_not_run(kernel, course, opened):
    last = opened()
    (course.root / "mine.ipynb").write_text(course.notebook(double="return 0"), "utf-8")
    said = kernel.run(last)
    assert "✓ q2: has an answer" in said
    assert "not what was last run: see double." in said


def test_the_last_cell_does_not_vouch_for_a_check_that_never_ran(kernel, course):
    said = kernel.run(read_master(course.master).student.cells[-1].source)
    assert "? q1: not checked" in said
    assert "✓" not in said


def test_a_written_answer_is_found_without_tags_and_below_the_placeholder(kernel, course, opened):
    last, notebook = opened(), read_master(course.master).student
    place = next(i for i, cell in enumerate(notebook.cells) if "_Type your" in cell.source)
    for cell in notebook.cells:
        cell.metadata = {}
    for added, verdict in [("", "✗ q2: blank"), ("Because.", "✓ q2: has an answer")]:
        notebook.cells.insert(place + 1, text(added))
        nbformat.write(notebook, course.root / "mine.ipynb")
        assert verdict in kernel.run(last)


def test_the_last_cell_says_when_it_cannot_tell_which_file_is_open(kernel, course, opened):
    last = opened()
    renamed = (course.root / "mine.ipynb").rename(course.root / "renamed.ipynb")
    assert f"If that is this notebook, save, and hand in {renamed}" in kernel.run(last)

    kernel.run("import sys\nsys.modules['google.colab'] = sys")
    said = kernel.run(f"{last}\ndel sys.modules['google.colab']")
    assert "Written answers were not checked" in said
    assert "File > Download" in said

    (course.root / "copy.ipynb").write_bytes(renamed.read_bytes())
    said = kernel.run(last)
    assert "Written answers were not checked" in said
    assert "could be any of copy.ipynb, renamed.ipynb" in said

    kernel.run(f"__vsc_ipynb_file__ = {str(renamed)!r}")
    assert "Written answers, in renamed.ipynb" in kernel.run(last)

    renamed.unlink()
    (course.root / "copy.ipynb").write_text("{")
    said = kernel.run(last)
    assert "Written answers were not checked" in said
    assert "✓ q1" in said
