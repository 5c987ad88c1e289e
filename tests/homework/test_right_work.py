"""Right work earns its points wherever it was written, and a fair zero says why."""

import json
import time
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code

from linclass.homework.authoring.master import read_master
from linclass.homework.checking.otter_tests import score
from linclass.homework.running import supervisor
from linclass.homework.running.grade_notebook import grade_cells
from linclass.homework.running.limits import Limits
from linclass.homework.running.submitted_notebook import read_cells

ANSWER = "def double(x):\n    return 2 * x"
UNSTAMPED = Path(__file__).with_name("handed_out") / "hw9.json"


def graded(course, notebook, seconds=30):
    text = notebook if isinstance(notebook, str) else json.dumps(notebook)
    cells = read_cells(text.encode(), "hw9")
    result = grade_cells(read_master(course.master), cells, Limits(seconds))
    return SimpleNamespace(
        q1=score(result.outcomes["q1"]),
        hint=result.outcomes["q1"][0].hint,
        notes=result.notes,
        looks=result.looks,
    )


def opened(course, **answers):
    return nbformat.reads(course.notebook(**answers), 4)


def cell_with(notebook, text):
    return next(cell for cell in notebook.cells if text in cell.source)


def edit_master(course, old, new):
    text = course.master.read_text("utf-8")
    assert old in text
    course.master.write_text(text.replace(old, new), "utf-8")


@pytest.mark.parametrize("double", ["return 2 * x", "return x", "..."])
def test_ordinary_work_needs_no_look(course, double):
    assert graded(course, course.notebook(double=double, first="print(double(1))")).looks == []


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("from google.colab import drive\ndrive.mount('/content/drive')", "ModuleNotFoundError"),
        ("%%capture\n%load_ext google.colab.data_table", "ModuleNotFoundError"),
        ("import os; os._exit(1)", "dead kernel"),
        ("while True: pass", "more than 1 seconds"),
    ],
)
def test_a_failing_statement_does_not_cost_the_rest_of_its_cell(course, line, fault):
    first = f"{line}\nfrom operator import mul"
    result = graded(course, course.notebook(double="return mul(2, x)", first=first), seconds=1)
    assert result.q1 == 4
    for (said,) in [result.notes, result.looks]:
        assert fault in said
        assert "the rest of the cell was run" in said


def test_a_cell_that_is_stopped_twice_is_given_up(course):
    result = graded(course, course.notebook(first="import os\nos._exit(1)\nos._exit(2)"))
    assert result.q1 == 4
    assert "the rest of the cell" not in result.notes[0]


def test_an_answer_that_cannot_be_parsed_needs_a_look(course):
    result = graded(course, course.notebook(double="return 2 * x)"))
    (look,) = result.looks
    assert look.startswith("q1 lacked a name, and the cell that begins “def double(x):” raised Syn")


@pytest.mark.parametrize("added", [True, False])
def test_an_answer_in_a_cell_that_the_grader_skips_counts(course, added):
    notebook = opened(course, double="...")
    if added:
        notebook.cells.append(code(ANSWER, metadata={"tags": ["otter_ignore"]}))
    else:
        cell_with(notebook, "homework.summary").source += f"\n{ANSWER}"
    result = graded(course, notebook)
    assert result.q1 == 4
    assert result.looks == ["q1 scored from an answer in a cell tagged otter_ignore"]


@pytest.mark.parametrize(
    ("first", "aside"),
    [
        ("np.seterr(all='raise')", "np.exp(-1000.0)"),
        ("import warnings; warnings.simplefilter('error')", "np.log(0.0)"),
        ("import scipy.special as s; s.seterr(all='raise')", "s.gammaln(0.0)"),
    ],
)
def test_strict_settings_stay_out_of_the_checks_and_last_in_the_notebook(course, first, aside):
    notebook = opened(course, first=f"import numpy as np\n{first}", double=f"{aside}; return 2 * x")
    notebook.cells.append(code("double(1)"))
    result = graded(course, notebook)
    assert result.q1 == 4
    assert result.notes[0].startswith("The cell that begins “double(1)” raised")


def test_the_time_for_which_the_grader_is_suspended_is_not_the_students(course, monkeypatch):
    begun = course.root / "begun"
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 3600 * begun.exists())
    monkeypatch.setattr(supervisor, "time", clock)
    first = f"import time\nfor _ in 'ab': time.sleep(0.2); open({str(begun)!r}, 'w')"
    assert graded(course, course.notebook(first=first)).notes == []
    assert begun.exists()


def test_a_stub_that_overwrites_the_answer_is_named(course):
    result = graded(course, course.notebook(double="...", first=ANSWER))
    assert result.q1 == 0
    for said in [result.hint, *result.looks[:1]]:
        assert "`double` is written, but its untouched stub further down then overwrites" in said
    assert len(result.looks) == 1


@pytest.mark.parametrize(("kind", "called"), [("markdown", "Markdown"), ("raw", "raw")])
def test_an_answer_whose_cell_is_no_longer_code_is_named(course, kind, called):
    notebook = opened(course)
    cell_with(notebook, "def double").cell_type = kind
    result = graded(course, notebook)
    assert result.q1 == 0
    assert f"`double` is in a {called} cell" in result.hint
    assert any(f"is in a {called} cell" in look for look in result.looks)


def test_another_release_is_graded_and_noticed_without_any_metadata(course):
    notebook = opened(course)
    for part in [notebook, *notebook.cells]:
        part.metadata = {}
        part.pop("id", None)
    assert graded(course, notebook).looks == []
    edit_master(course, "Why?", "Why, in 2027?")
    result = graded(course, notebook)
    assert result.q1 == 4
    (look,) = result.looks
    assert look.startswith("the notebook is from release ")
    assert look.endswith("lacks the line “Why, in 2027?”")


def test_mending_checks_points_rubrics_or_the_solution_makes_no_new_release(course):
    notebook = course.notebook()
    edit_master(course, "double(4321) == 8642", "double(5) == 10")
    edit_master(course, "'Twice'", "'Two times'")
    edit_master(course, "points: [1, 3]", "points: [1, 5]")
    edit_master(course, "two for the sum", "one for each side")
    edit_master(course, "2 * x  #", "x + x  #")
    result = graded(course, notebook)
    assert (result.q1, result.looks) == (6, [])


def test_a_notebook_with_no_stamp_is_judged_by_its_text(course):
    notebook = UNSTAMPED.read_text("utf-8").replace("...", "return 2 * x")
    assert graded(course, notebook).looks == []
    edit_master(course, "Why?", "How?")
    result = graded(course, notebook)
    assert result.q1 == 4
    assert result.looks == [
        "the notebook may be from another release: it has no stamp, and lacks the line “How?”"
    ]
