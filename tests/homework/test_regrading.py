"""Marks survive every later run, and a run that was stopped goes on."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from linclass.homework.authoring.master import read_master
from linclass.homework.grading import best_notebook
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.grading.intake.student import Student

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture
def runs(monkeypatch):
    """The notebooks that are really run, by their first code cell."""
    seen, real = [], best_notebook.grade_cells

    def counted(master, cells, *arguments):
        seen.append(cells[1].source)
        if cells[1].source == "# stop" and seen.count("# stop") == 1:
            raise KeyboardInterrupt
        return real(master, cells, *arguments)

    monkeypatch.setattr(best_notebook, "grade_cells", counted)
    return seen


def test_an_interrupted_run_goes_on_and_cannot_be_exported(course, runs):
    course.submit("a", first="# a")
    course.submit("b", first="# stop")
    with pytest.raises(SystemExit, match="130"):
        course.grade("--jobs", 1)
    with pytest.raises(SystemExit, match="interrupted"):
        course.run("export", course.out, "--gradebook", "any.csv", "--out", "new.csv")
    assert [row["total"] for row in course.grade().values()] == ["8", "8"]
    assert runs == ["# a", "# stop", "# stop"]


def test_regrading_one_student_or_everybody_keeps_the_marks(course, runs):
    course.submit("a", first="# a", double="return 2")
    course.submit("é", first="# e")
    course.grade()
    course.mark(
        "Student;Q2;mine;comment\r\né;1,5;x;Good; very\r\n".replace("Good; very", '"Good; very"')
        + "a;2;;\r\n",
        "cp1252",
    )
    runs.clear()

    def totals(*options, **where):
        return [row["total"] for row in course.grade(*options, **where).values()]

    assert totals("--again", "é") == ["7", "9.5"]
    course.submit("a", first="# new")
    assert totals(source=course.inbox / "a.ipynb") == ["10", "9.5"]
    assert runs == ["# e", "# new"]
    course.master.write_text(course.master.read_text("utf-8").replace("8642", "1"), "utf-8")
    course.submit("b")
    assert totals(source=course.inbox / "b.ipynb") == ["7", "5", "6.5"]
    assert 'é;1,5;x;"Good; very"' in (course.out / "marks.csv").read_text("utf-8-sig")
    assert "q2: 1.5 of 2" in course.feedback("é")
    assert "Comment: Good; very" in course.feedback("é")


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ("student,q2\n007,3", "007 has '3' under q2, where a mark from 0 to 2"),
        ("student,q2\n007,nan", "has 'nan'"),
        ("student,q2\n007,1,5", "more cells than the header"),
        ("student,q2\n007,1\n7,2", "two rows for '7'"),
        ("student,q2\n008,1", "fits no one student: '008'"),
        ("student,q2,Q2\n007,1,2", "two columns named q2"),
        ("name,q2\n007,1", "no header row"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_and_keeps_its_cells(course, marks, message):
    course.submit("007")
    course.grade()
    course.mark(marks)
    with pytest.raises(SystemExit, match=message):
        course.grade()
    assert marks.splitlines()[1] in (course.out / "marks.csv").read_text("utf-8-sig")


def test_marks_typed_into_the_wrong_sheet_are_kept(course):
    course.submit("a")
    course.grade()
    (course.out / "grades.csv").write_text("my work")
    course.grade()
    assert [path.read_text() for path in course.out.glob("grades-edited-*")] == ["my work"]


def test_another_assignments_folder_is_refused(course):
    course.submit("a")
    course.grade()
    course.master.write_text(course.master.read_text("utf-8").replace("hw9", "hw8"), "utf-8")
    with pytest.raises(SystemExit, match="holds hw9, not hw8"):
        course.grade()


def test_the_summary_puts_the_most_missed_question_first_with_its_hint(course):
    for name, double in [("a", "return 2"), ("b", "return 2"), ("c", "return 2 * x")]:
        course.submit(name, double=double)
    course.grade()
    summary = (course.out / "summary.txt").read_text("utf-8")
    assert "q1: mean 2.0 of 4; 2 of 3 lost points\n  2 × Not twice\n\nq3: mean 4.0" in summary
    assert "Not twice" in course.feedback("a")
    assert "4321" not in course.feedback("a")


def test_a_folder_of_format_1_opens_whole_and_a_later_format_is_refused(course):
    shutil.copytree(FORMAT_1, course.out)
    (course.root / "book.csv").write_text("Student,ID,hw9 (1)\nA,11,\nB,12,\n")
    export = [
        "export",
        course.out,
        "--gradebook",
        course.root / "book.csv",
        "--out",
        course.root / "new.csv",
    ]
    course.run(*export)
    assert (course.root / "new.csv").read_text("utf-8-sig").split()[-2:] == ["A,11,6.5", "B,12,3"]
    assert "Not twice" in course.feedback("a_11")
    path = course.out / "assignment.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 3}))
    with pytest.raises(SystemExit, match="format 3, which needs a newer linclass"):
        course.run(*export)


@pytest.mark.parametrize("comment", ["Check λ", "use α", "Only £5!"])
def test_a_short_sheet_in_utf_8_is_not_taken_for_another_encoding(course, comment):
    course.submit("a")
    course.grade()
    course.mark(f"student,q2,comment\na,1,{comment}\n")
    course.grade()
    assert f"Comment: {comment}" in course.feedback("a")


def test_the_guides_recipes_for_a_new_file_and_for_a_stray_student(course, capsys):
    folder = course.inbox / "Ada L_501_assignsubmission_file"
    folder.mkdir()
    (folder / "hw9.ipynb").write_text(course.notebook(double="return 2"), "utf-8")
    assert course.grade()["Ada L (501)"]["total"] == "5"
    for name in ["stray", f"{folder.name}_hw9"]:
        (course.root / f"{name}.ipynb").write_text(course.notebook(), "utf-8")
        course.grade(source=course.root / f"{name}.ipynb")
    assert capsys.readouterr().out.count("New to the") == 1
    next(course.out.glob("results/stray-*.json")).unlink()
    course.mark("student,q2\nAda L (501),\n")
    grades = course.grade("--all-again", source=course.root / f"{name}.ipynb")
    assert {name: row["total"] for name, row in grades.items()} == {"Ada L (501)": "8"}


def test_an_old_download_does_not_undo_a_mailed_notebook(course, capsys):
    def totals(source=None):
        return [row["total"] for row in course.grade(source=source).values()]

    course.submit("ann", double="return 2")
    (course.inbox / "bob.pdf").write_text("%PDF")
    assert totals() == ["5", ""]
    for name in ["ann", "bob"]:
        (course.root / f"{name}.ipynb").write_text(course.notebook(), "utf-8")
        totals(course.root / f"{name}.ipynb")
    for _ in range(2):
        capsys.readouterr()
        assert totals() == ["8", "8"]
        assert capsys.readouterr().out.count("keeps the notebook that came later") == 2
    assert totals(course.inbox / "ann.ipynb") == ["5", "8"]
    course.submit("bob", double="return 0")
    capsys.readouterr()
    assert totals() == ["5", "4"]
    assert "came later" not in capsys.readouterr().out


def test_a_check_that_a_whole_class_fails_needs_a_look(course, capsys):
    for number in range(5):
        course.submit(f"s{number}", double="return 2", answer=str(number))
    course.grade()
    assert "The whole class: there are checks that nobody passed, in q1." in capsys.readouterr().out
    course.submit("s0")
    course.grade()
    assert "nobody passed" not in capsys.readouterr().out


def test_a_package_in_the_current_folder_is_not_taken_for_the_installed_one(course):
    """An instructor types the commands in a clone, whose `linclass` lacks what is built."""
    (course.root / "linclass").mkdir()
    (course.root / "linclass/__init__.py").touch()
    course.submit("ann")
    command = [Path(sys.executable).with_name("linclass"), "homework", "grade", "hw9.ipynb"]
    subprocess.run([*command, "inbox", "--out", "graded"], cwd=course.root, check=True)
    assert course.sheet("grades.csv")["ann"]["total"] == "8"


def test_a_class_in_a_subfolder_is_not_taken_for_one_student(course):
    course.submit("a")
    course.submit("b")
    (course.root / "outer").mkdir()
    course.inbox.rename(course.root / "outer/inbox")
    assert list(course.grade(source=course.root / "outer")) == ["a", "b"]


def test_a_notebook_of_a_later_format_gets_no_mark(course):
    course.submit("a", course.notebook().replace('"format": 1', '"format": 2'))
    assert "newer linclass" in course.grade()["a"]["status"]


def test_a_limit_for_one_student_lasts_as_does_that_of_the_class(course, monkeypatch):
    ran = []

    def noted(master, cells, limits, interrupted):
        ran.append((cells[1].source, limits.seconds))
        return best_notebook.Result({"q1": [], "q3": []}, [], [])

    def run(*options):
        ran.clear()
        course.grade("--jobs", 1, *options)
        return dict(ran)

    monkeypatch.setattr(best_notebook, "grade_cells", noted)
    for name in "ab":
        course.submit(name, first=name)
    assert run("--seconds", 40) == {"a": 40, "b": 40}
    assert run("--again", "a", "--seconds", 90) == {"a": 90}
    assert run() == run("--seconds", 40) == {}
    assert "own limit of 90 seconds" in (course.out / "needs-a-look.txt").read_text("utf-8")
    course.submit("a", first="a", answer="New.")
    assert run() == {"a": 90}
    assert run("--all-again") == {"a": 90, "b": 40}
    assert run("--again", "b", "--seconds", 50) == {"b": 50}
    assert run("--seconds", 60) == {"a": 90, "b": 60}
    assert run("--again", "a", "--seconds", 60) == {"a": 60}
    assert "own limit" not in (course.out / "needs-a-look.txt").read_text("utf-8")


def test_students_of_format_1_keep_their_names_and_marks_though_misread(course, runs):
    """Format 1 took team_3's file for user 3's."""
    course.submit("a_11_901_hw9", first="# a")
    course.submit("team_3_12_902_hw9", first="# team")
    folder, master = Folder(course.out), read_master(course.master)
    folder.begin(master, "earlier tests")
    for path, (name, number) in zip(
        sorted(course.inbox.iterdir()), [("a", "11"), ("team", "3")], strict=True
    ):
        stored = json.loads((FORMAT_1 / "results/a_11-f72fe427.json").read_bytes())
        stored["student"] |= {"name": f"{name} ({number})", "number": number}
        stored["graded_with"] = "earlier tests"
        record = Record(Student(**stored["student"]))
        stored["notebook"] = folder.keep(record, path.read_bytes())
        folder.write(f"results/{record.file_stem}.json", json.dumps(stored))
    course.mark("student,q2,override\na (11),,3\nteam (3),1.5,\n")
    for _ in range(2):
        totals = {name: row["total"] for name, row in course.grade().items()}
        assert totals == {"a (11)": "3", "team (3)": "9.5"}
    assert sorted(runs) == ["# a", "# team"]
    team = folder.records()[1].student
    assert (team.called, team.number) == ("team_3", "12")
