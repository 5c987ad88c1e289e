"""`--without`, on a master in which q1 (4 points) and q3 (4) are coded, and q2 (2) is written."""

import json
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text

from linclass.homework.authoring.master import read_master
from linclass.homework.authoring.question_list import is_mentioned, named
from linclass.homework.authoring.student_notebook import Question
from linclass.homework.errors import HomeworkError
from linclass.homework.grading import autograder

NAMES = ["q1", "q2", "q3a", "q3b", "q4", "q10", "warm-up"]
QUESTIONS = [Question(name, 1, "", None, "", "") for name in NAMES]


def edit(course, old, new):
    source = course.master.read_text("utf-8")
    assert old in source
    course.master.write_text(source.replace(old, new), "utf-8")


def put_before(course, question, *cells):
    master = nbformat.read(course.master, 4)
    place = next(i for i, cell in enumerate(master.cells) if f"name: {question}" in cell.source)
    master.cells[place:place] = cells
    nbformat.write(master, course.master)


def shorter(course, without):
    return "\n".join(cell.source for cell in read_master(course.master, [without]).student.cells)


def submit_solution(course, name, *without):
    course.submit(name, nbformat.writes(read_master(course.master, without).solution))


def release(course, *options):
    course.run("release", course.master, "--out", course.root / "release", *options)
    return course.root / "release"


def looks(course):
    return (course.out / "needs-a-look.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["1"], "q1"),
        (["10,Q2"], "q2 q10"),
        (["questions", "4,", "1", "and", "4"], "q1 q4"),
        (["3"], "q3a q3b"),
        (["3", "(b)"], "q3b"),
        (["2-4"], "q2 q3a q3b q4"),
        (["q4 – q10; 1 to 2"], "q1 q2 q4 q10"),
        (["Warm-up"], "warm-up"),
        (["None"], ""),
    ],
)
def test_questions_are_listed_as_people_type_them(typed, meant):
    assert [question.name for question in named(typed, QUESTIONS)] == meant.split()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("7", "No one question is called “7”. The questions are q1, q2"),
        ("2(b)", "q2 gets one mark for all its parts"),
        ("4-2", "runs backwards"),
        ("4-", "a range with one end"),
        ("1-10,warm-up", "every question"),
        ("none,1", "called “none”"),
        ("", "names no question"),
    ],
)
def test_a_list_that_is_unclear_is_refused(typed, message):
    with pytest.raises(HomeworkError, match=message):
        named([typed], QUESTIONS)


def test_a_mention_is_of_one_number_and_not_of_its_digits():
    said = "As in Question 4(b), and questions 1, 2 and 10. Give 3 reasons."
    assert [name for name in NAMES if is_mentioned(name, said)] == ["q1", "q2", "q4", "q10"]
    assert not is_mentioned("q1", "See question 10, or q12.")


def test_the_notebook_lacks_the_question_and_gives_the_reduced_maximum(course):
    edit(course, "# Sums", "# Sums, for 10 points")
    notebook = shorter(course, "1")
    assert "double" not in notebook
    assert "# Sums, for 6 points" in notebook
    assert "worth 6 points. It leaves out q1." in notebook
    assert "coded=['q3']" in notebook


def test_a_question_that_is_referred_to_keeps_its_text_but_not_its_solution(course, capsys):
    edit(course, "Why?", "Why does question 1 work?")
    notebook = (release(course, "--without", "1") / "student/hw9.ipynb").read_text("utf-8")
    assert "Write `double`." in notebook
    assert "def double" not in notebook
    assert "still refers to q1" in capsys.readouterr().out


def test_supplied_code_that_needs_the_answer_goes_with_its_text(course):
    put_before(
        course, "q2", text("Try it."), code("four = double(2)"), code("four + 1"), text("Five!")
    )
    notebook = shorter(course, "1")
    assert "four" not in notebook
    assert "because it needs q1" in notebook
    assert "</summary>\n\nTry it.\n\nFive!\n\n</details>" in notebook


def test_a_part_goes_with_its_questions_unless_another_needs_its_code(course):
    put_before(course, "q1", text("## Doubling"), code("limit = 3"))
    put_before(course, "q2", text("## Reasons"))
    assert "Doubling" not in shorter(course, "1")
    assert "Reasons" in shorter(course, "1")
    edit(course, "x.split()", "x.split(None, limit)")
    assert "limit = 3" in shorter(course, "1")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x.split()", "x.split(None, double(9))", "q3 needs `double`, and so q1"),
        ("name: q2", "name: q2\\nneeds: [q1]", "q2 needs q1"),
        ("name: q2", "name: q2\\nneeds: [q7]", "must be a list of questions' names"),
    ],
)
def test_a_question_that_a_kept_one_needs_is_not_left_out(course, old, new, message):
    edit(course, old, new)
    with pytest.raises(SystemExit, match=message):
        release(course, "--without", "1")
    assert not (course.root / "release").exists()


def test_an_inner_function_of_the_same_name_is_no_need(course):
    edit(course, "def cut(x):", "def cut(x):\\n    def double(): pass\\n    double()")
    assert read_master(course.master, ["1"]).unmet == []


def test_the_list_follows_a_release_to_the_gradebook(course):
    folder = release(course, "--without", "3")
    course.out = folder / "graded"
    course.run("samples", course.master, "--out", folder / "samples")
    grades = course.grade(source=folder / "samples/submissions.zip")
    assert {(row["max"], "q3" in row) for row in grades.values()} == {("6", False)}
    course.mark("student,q2\n" + "".join(f"{name},2\n" for name in grades))
    gradebook, upload = folder / "samples/gradebook.csv", folder / "upload.csv"
    course.run("export", course.out, "--gradebook", gradebook, "--out", upload)
    assert '"complete, sample",101,A,6' in upload.read_text("utf-8-sig")
    assert "Total: 6 of 6" in course.feedback("completesample*")
    assert "q3:" not in course.feedback("completesample*")
    assert "q3" not in looks(course)
    gradebook.write_text(gradebook.read_text("utf-8").replace(",,6", ",,10"), "utf-8")
    with pytest.raises(SystemExit, match=r"out of 10 in the gradebook.*out of 6. Add --scale"):
        course.run("export", course.out, "--gradebook", gradebook, "--out", upload)


def test_a_release_keeps_its_list_until_it_is_given_another(course):
    notebook = release(course, "--without", "3") / "student/hw9.ipynb"
    release(course)
    assert "def cut" not in notebook.read_text("utf-8")
    release(course, "--without", "none")
    assert "def cut" in notebook.read_text("utf-8")
    course.out = course.root / "release/graded"
    course.submit("a")
    assert course.grade()["a"]["max"] == "10"


def test_a_forgotten_list_stops_the_grading(course):
    submit_solution(course, "a", "3")
    with pytest.raises(SystemExit, match=r"add --without q3. .* add --without none"):
        course.grade()
    assert not course.out.exists()
    assert course.grade("--without", "3")["a"]["max"] == "6"
    assert course.grade()["a"]["max"] == "6"
    assert looks(course) == "Nobody needs a look.\n"


def test_another_list_is_reported_in_both_directions(course):
    submit_solution(course, "a", "3")
    course.grade("--without", "1")
    assert "leaves out q3. Those points still count" in looks(course)
    assert "has q1, which this grading leaves out" in looks(course)


def test_the_feedback_says_which_questions_were_not_set(course):
    course.submit("a")
    course.grade("--without", "2,3")
    assert "Total: 4 of 4 Not set, or dropped, so work there earns nothing: q2, q3 q1:" in (
        course.feedback("a")
    )
    course.grade("--without", "none")
    assert "Not set" not in course.feedback("a")


def test_a_student_cannot_lower_their_own_maximum(course):
    submit_solution(course, "a", "3")
    submit_solution(course, "b")
    assert [(row["total"], row["max"]) for row in course.grade().values()] == [
        ("4", "10"),
        ("8", "10"),
    ]
    assert "a: the notebook says that it leaves out q3" in looks(course)


def test_a_question_can_be_dropped_and_restored_with_its_marks(course):
    course.submit("a")
    course.submit("b", double="return 0")
    course.grade()
    course.mark("student,q2,override\na,1.5,\nb,0,5\n")
    grades = course.grade("--without", "2")
    assert [(row["total"], row["max"]) for row in grades.values()] == [("8", "8"), ("4", "8")]
    assert "override of 5 was given out of another maximum" in looks(course)
    assert not (course.out / "written/q2.html").exists()
    grades = course.grade("--without", "none")
    assert [(row["total"], row["max"]) for row in grades.values()] == [("9.5", "10"), ("5", "10")]
    assert "left_out" not in (course.out / "assignment.json").read_text("utf-8")


def test_an_override_counts_up_to_the_reduced_maximum(course):
    for name in "ab":
        submit_solution(course, name, "3")
    course.grade("--without", "3")
    course.mark("student,q2,override\na,0,5\nb,0,9\n")
    assert [row["total"] for row in course.grade().values()] == ["5", "4"]
    assert "override of 9 is above the maximum of 6" in looks(course)


def test_gradescope_has_the_same_list_and_notices_another(course):
    with zipfile.ZipFile(release(course, "--without", "3") / "instructor/hw9-gradescope.zip") as z:
        z.extractall(course.root / "source")
    course.inbox = course.inbox.rename(course.root / "submission")
    submit_solution(course, "a", "3")
    found = autograder._results(course.root)
    assert [(test["score"], test["max_score"]) for test in found["tests"]] == [(1, 1), (3, 3)]
    assert found["output"] == ""
    course.submit("a")
    assert autograder._results(course.root)["output"].endswith("earns nothing: q3")
    submit_solution(course, "a", "3")
    (course.root / "source/left-out.json").unlink()
    assert "leaves out q3, but this autograder" in autograder._results(course.root)["output"]


def test_one_point_is_singular_and_a_prompt_with_the_old_plural_is_no_answer(course, capsys):
    edit(course, "points: 2", "points: 1")
    notebook = release(course, "--without", "1,3") / "student/hw9.ipynb"
    course.submit("a", notebook.read_text("utf-8").replace("1 point*", "1 points*"))
    course.grade("--without", "1,3")
    page = (course.out / "written/q2.html").read_text("utf-8")
    assert "No answer." in page
    for said in [json.dumps(nbformat.read(notebook, 4)), page, capsys.readouterr().out]:
        assert "1 point" in said
        assert "1 points" not in said
