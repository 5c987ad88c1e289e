"""No command deletes or overwrites what it did not write."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest

HANDED_OUT = Path(__file__).with_name("handed_out") / "hw9.json"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("release", "student/hw9.ipynb"),
        ("release", "instructor/data/words.txt"),
        ("samples", "submissions.zip"),
        ("samples", "gradebook.csv"),
        ("grade", "grades.csv"),
        ("grade", "marks.csv"),
        ("grade", "summary.txt"),
        ("grade", "assignment.json"),
        ("grade", "written/q2.html"),
        ("grade", "feedback/a.txt"),
    ],
)
def test_a_folder_with_the_users_own_file_is_left_as_it_is(course, command, name):
    course.submit("a")
    (course.out / name).parent.mkdir(parents=True)
    (course.out / name).write_text("mine")
    with pytest.raises(SystemExit, match=Path(name).parts[0]):
        course.run(
            command, course.master, *[course.inbox] * (command == "grade"), "--out", course.out
        )
    assert contents(course.out) == {course.out / name: b"mine"}


@pytest.mark.parametrize(
    ("command", "name"), [("release", "student/hw9.ipynb"), ("samples", "gradebook.csv")]
)
def test_a_command_replaces_its_own_output_until_that_is_edited(course, command, name):
    course.run(command, course.master, "--out", course.out)
    first = (course.out / name).read_bytes()
    course.master.write_text(course.master.read_text("utf-8").replace("points: 2", "points: 5"))
    course.run(command, course.master, "--out", course.out)
    assert (course.out / name).read_bytes() != first
    (course.out / name).write_bytes(first + b"mine")
    before = contents(course.out)
    with pytest.raises(SystemExit, match="would overwrite"):
        course.run(command, course.master, "--out", course.out)
    assert contents(course.out) == before


def test_a_release_by_the_first_version_is_replaced_unless_it_was_edited(course):
    for part in ["student", "instructor"]:
        (course.out / part).mkdir(parents=True)
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("linclass/__init__.py", "")
    with zipfile.ZipFile(course.out / "instructor/hw9-gradescope.zip", "w") as archive:
        archive.writestr("files/linclass-0.1.0-py3-none-any.whl", wheel.getvalue())
        archive.write(course.master, "master/master.ipynb")
        archive.write(course.root / "data/words.txt", "master/data/words.txt")
    course.master.write_text(course.master.read_text("utf-8").replace("Why?", "How?"))
    student = course.out / "student/hw9.ipynb"
    student.write_bytes(HANDED_OUT.read_bytes().replace(b"Sums", b"My sums"))
    with pytest.raises(SystemExit, match=r"would overwrite \S+hw9.ipynb, which"):
        course.run("release", course.master, "--out", course.out)
    shutil.copy(HANDED_OUT, student)
    course.run("release", course.master, "--out", course.out)
    assert "How?" in student.read_text("utf-8")


def test_samples_without_a_record_are_recognized(course):
    course.run("samples", course.master, "--out", course.out)
    (course.out / ".linclass-files.json").unlink()
    course.master.write_text(course.master.read_text("utf-8").replace("points: 2", "points: 5"))
    course.run("samples", course.master, "--out", course.out)
    assert "Points Possible,,,13" in (course.out / "gradebook.csv").read_text("utf-8")


def test_grading_again_keeps_what_was_edited_and_nothing_else(course, capsys):
    course.submit("a")
    course.grade()
    course.mark("student,q2\na,1\n")
    course.grade()
    assert not (course.out / "kept").exists()
    edited = [next(course.out.glob(p)) for p in ["feedback/*", "written/*.html", "submissions/*"]]
    for path in edited:
        path.write_text(f"my {path.name}")
    course.grade()
    kept = set(contents(course.out / "kept").values())
    assert kept == {f"my {path.name}".encode() for path in edited}
    assert str(course.out / "kept") in capsys.readouterr().out
    assert "Total: 9 of 10" in course.feedback("a")


def test_an_export_replaces_only_an_earlier_export(course):
    course.submit("a")
    course.grade()
    (course.root / "book.csv").write_text("Student,ID,hw9 (1)\na,11,\n")
    export = ["export", course.out, "--gradebook", course.root / "book.csv", "--out"]
    for mark in [1, 2]:
        course.mark(f"student,q2\na,{mark}\n")
        course.run(*export, course.root / "new.csv")
        assert f"a,11,{8 + mark}" in (course.root / "new.csv").read_text("utf-8")
    for path in [course.master, course.out / "grades.csv", course.out / "assignment.json"]:
        before = path.read_bytes()
        with pytest.raises(SystemExit, match="would overwrite"):
            course.run(*export, path)
        assert path.read_bytes() == before
