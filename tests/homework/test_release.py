import copy
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbclient
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from linclass.homework.checking.otter_tests import Outcome, settle
from linclass.homework.errors import HomeworkError
from linclass.homework.grading import autograder
from linclass.homework.running import supervisor


@pytest.fixture
def released(course):
    course.run("release", course.master, "--out", course.root / "release", "--seconds", "2")
    return course.root / "release"


def test_the_students_files_hold_no_solution_rubric_or_hidden_test(released):
    names = sorted(path.name for path in (released / "student").rglob("*.*"))
    assert names == ["hw9.ipynb", "words.txt"]
    given = (released / "student/hw9.ipynb").read_text("utf-8")
    kept = (released / "instructor/hw9-solution.ipynb").read_text("utf-8")
    for secret in ["2 * x", "x.split()", "Rubric"]:
        assert secret not in given
        assert secret in kept
    assert "4321" not in given


def test_our_first_and_last_cells_are_no_part_of_an_answer_or_a_grade(course):
    master = nbformat.read(course.master, 4)
    start = next(i for i, cell in enumerate(master.cells) if "name: q2" in cell.source)
    first, last = master.cells[start : start + 6], copy.deepcopy(master.cells[start : start + 6])
    last[0].source = last[0].source.replace("q2", "q4")
    master.cells = [master.cells[0], *first, *master.cells[2:start], *master.cells[start + 6 :]]
    master.cells += [new_cell | {"id": f"last-{i}"} for i, new_cell in enumerate(last)]
    nbformat.write(nbformat.from_dict(master), course.master)
    (course.root / "_toc.yml").touch()
    (course.root / "_config.yml").write_text("html:\n  baseurl: https://course.example/")
    course.run("release", course.master, "--out", course.root / "release")
    notebook = nbformat.read(course.root / "release/student/hw9.ipynb", 4)
    assert "https://course.example/" in notebook.cells[1].source
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source, cell.metadata = cell.source.replace("...", "return 2 * x"), {}
        cell.outputs = [nbformat.v4.new_output("stream", text="Something was printed.")]
    course.submit("a", nbformat.writes(notebook))
    assert course.grade()["a"]["q1"] == "4"
    assert "The cell that begins" not in course.feedback("a")
    for name in ["q2", "q4"]:
        assert "No answer." in (course.out / f"written/{name}.html").read_text("utf-8")


def test_the_public_checks_speak_in_a_renamed_notebook_in_any_folder(course, tmp_path_factory):
    notebook = nbformat.reads(course.notebook(double="return x", cut="return x.split()"), 4)
    folder = {"metadata": {"path": tmp_path_factory.mktemp("elsewhere")}}
    nbclient.NotebookClient(notebook, allow_errors=True, resources=folder).execute()
    printed = "".join(o.get("text", "") for cell in notebook.cells for o in cell.get("outputs", []))
    assert "q1: 0 of 1 public checks pass.\n  ✗ small\n    Twice" in printed
    assert "q3: 1 of 1 public checks pass." in printed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("return 2 * x", "return x + 1", "(?s)solution fails q1.*Not twice"),
        ("name: q3", "name: q1", "'q1' is taken, by another question"),
        ("name: q3", "name: total", "a one-word name of its own"),
        ("# END TESTS", "# nothing", "not a master in Otter's format"),
        ("# BEGIN QUESTION", "# nothing", "not a master"),
        ("[data/words.txt]", "[../other]", "must be inside"),
        ('"cells"', "cells", "not a master in Otter's format"),
    ],
)
def test_a_faulty_master_is_refused_with_its_fault(course, old, new, message):
    course.master.write_text(course.master.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(SystemExit, match=message):
        course.run("release", course.master, "--out", course.root / "release")
    assert not (course.root / "release").exists()


def release_with(course, *cells):
    master = nbformat.read(course.master, 4)
    master.cells += [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(master, course.master)
    course.run("release", course.master, "--out", course.root / "release")


def test_every_claim_that_no_longer_holds_is_named(course):
    claims = "## Ignore ##\nassert double(n) == 6\nassert n\nassert n < 4, 'Too big.'"
    with pytest.raises(SystemExit) as refusal:
        release_with(course, new_markdown_cell("## Sizes"), "n = 4", claims)
    assert str(refusal.value).splitlines()[1:] == [
        "  Cell 32, under “Sizes”: `assert double(n) == 6` no longer holds. It compared 8 with 6.",
        "  Cell 32, under “Sizes”: `assert n < 4, 'Too big.'` no longer holds. Too big.",
    ]
    assert not (course.root / "release").exists()


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            [new_code_cell("[].index('tech')", metadata={"tags": ["otter_ignore"]})],
            r"master fails.*Cell 30.*“\[\].index\('tech'\)” raised ValueError",
        ),
        (["## Ignore ##\nimport os", "os.sep"], "students' copy fails.*“os.sep” raised NameError"),
    ],
)
def test_a_cell_that_would_crash_for_students_stops_the_release(course, cells, message):
    with pytest.raises(SystemExit, match=f"(?s){message}"):
        release_with(course, *cells)
    assert not (course.root / "release").exists()


def test_a_public_check_may_not_need_a_file_that_students_lack(course):
    text = course.master.read_text("utf-8").replace("words = open('data/words.txt').read()", "")
    text = text.replace("files: [", "autograder_files: [").replace("# HIDDEN", "# shown")
    course.master.write_text(text, "utf-8")
    with pytest.raises(SystemExit, match=r"(?s)public checks of q3.*FileNotFoundError"):
        release_with(course)


def test_errors_that_are_meant_or_that_an_answer_mends_do_not_stop_the_release(course, capsys):
    release_with(
        course,
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        "eval('double')(1) + 1",
        "## Ignore ##\nfor n in range(3):\n    assert double(n) == n + n",
    )
    said = capsys.readouterr().out
    assert "Its assertions hold (1)." in said
    assert "until the answers are written, the cell that begins “eval('double')(1) + 1”" in said
    assert (course.root / "release/student/hw9.ipynb").exists()


def test_a_master_with_otters_default_doctests_works_too(course):
    printed = [nbformat.v4.new_output("execute_result", {"text/plain": "8642"})]
    cells = [
        new_raw_cell("# BEGIN QUESTION\nname: first\npoints: 6"),
        new_raw_cell("# BEGIN SOLUTION"),
        new_code_cell("def double(x):\n    return 2 * x  # SOLUTION"),
        new_raw_cell("# END SOLUTION"),
        new_raw_cell("# BEGIN TESTS"),
        new_code_cell("assert double(1) == 2"),
        new_code_cell("# HIDDEN\ndouble(4321)", outputs=printed),
        new_raw_cell("# END TESTS"),
        new_raw_cell("# END QUESTION"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), course.master)
    course.run("release", course.master, "--out", course.root / "release")
    course.submit("right")
    course.submit("fitted", double="return 2")
    assert {name: row["total"] for name, row in course.grade().items()} == {
        "fitted": "3",
        "right": "6",
    }
    assert "4321" not in course.feedback("fitted")


@pytest.mark.skipif(os.name != "posix", reason="Gradescope runs Linux")
def test_the_gradescope_zip_grades_in_gradescopes_folder_tree(course, released):
    root = course.root / "autograder"
    with zipfile.ZipFile(released / "instructor/hw9-gradescope.zip") as archive:
        assert archive.getinfo("setup.sh").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    pins = (root / "source/requirements.txt").read_text().splitlines()
    assert all("==" in pin for pin in pins)
    assert 10 < len(pins) < 30
    # The zip's own wheel, ahead of the package that is installed here.
    (wheel,) = root.glob("source/files/*.whl")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", root / "site", wheel], check=True)
    (root / "source/run_autograder").rename(root / "run_autograder")
    (root / "submission").mkdir()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    upload = root / "submission/my homework.ipynb"
    upload.write_text(course.notebook(double="return 2", first="while True: pass"), "utf-8")
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(root / "site")}
    subprocess.run(["bash", "run_autograder"], cwd=root, env=environment, check=True)
    found = json.loads((root / "results/results.json").read_text())
    assert [(t["score"], t["max_score"], t["visibility"]) for t in found["tests"]] == [
        (1, 1, "visible"),
        (0, 3, "after_published"),
        (1, 1, "visible"),
        (3, 3, "after_published"),
    ]
    assert "Not twice" in found["tests"][1]["output"]
    assert "4321" not in json.dumps(found)
    assert "more than 2 seconds" in found["output"]
    upload.write_text("{")
    assert "damaged" in autograder._results(root)["output"]


def test_gradescope_does_not_blame_the_student_for_our_failure(course, released, monkeypatch):
    with zipfile.ZipFile(released / "instructor/hw9-gradescope.zip") as archive:
        archive.extractall(course.root / "source")
    (course.root / "submission").mkdir()
    assert "there is no notebook" in autograder._results(course.root)["output"]
    (course.root / "submission/a.ipynb").write_text(course.notebook(), "utf-8")

    def fail(*_):
        raise HomeworkError("could not start")

    monkeypatch.setattr(supervisor, "_attempt", fail)
    with pytest.raises(HomeworkError, match="could not start"):
        autograder._results(course.root)


def test_all_or_nothing_keeps_a_hidden_hint_out_of_the_public_tests():
    public, hidden = settle([Outcome("a", False, 1), Outcome("b", True, 1, "A secret")], True)
    assert "a hidden check fails" in public.hint
    assert hidden.hint == "A secret"
