"""What is typed into marks.csv counts as it was meant, or is refused with its cause."""

import pytest

HEADER = "student,q2,override,comment\n"


@pytest.fixture
def graded(course, capsys):
    course.submit("ann")
    course.submit("bob", double="return 2")
    course.grade()
    capsys.readouterr()
    return course


def totals(course):
    return {name: row["total"] for name, row in course.grade().items()}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (HEADER + "ann,1,5,,\nbob,1,,\n", "row of 'ann' has more cells than the header"),
        (HEADER + "ann,1,,Good, but long\nbob,1,,\n", "row of 'ann' has more cells"),
        (HEADER + 'ann,1,,"Not enough\nbob,2,,Fine\n', "quote that is not closed.*'bob,2,,Fine'"),
        ("student,q2,override (late)\nann,1,5\nbob,1,\n", "numbers under “override \\(late\\)”"),
        ("student,q2,q1 adjusted\nann,1,3\nbob,1,\n", "numbers under “q1 adjusted”"),
        ("student,q2,q1\nann,1,5\nbob,1,\n", "'5' under q1, where a mark from 0 to 4 belongs"),
        ("student,q2,counts as late\nann,1,2 days\nbob,1,\n", "where yes or no belongs"),
    ],
)
def test_a_sheet_that_could_give_a_wrong_mark_changes_nothing(graded, sheet, cause):
    before = graded.sheet("grades.csv"), graded.feedback("ann")
    graded.mark(sheet)
    with pytest.raises(SystemExit, match=cause):
        graded.grade()
    assert (graded.out / "marks.csv").read_text("utf-8") == sheet
    assert (graded.sheet("grades.csv"), graded.feedback("ann")) == before


@pytest.mark.parametrize(
    "sheet",
    [
        HEADER + 'ann,"1,5",,"Good, but\nlong"\nbob,0,,\n',
        'Marks for hw9\n\nStudent;Q2;Override;Comment\nbob;0;;\n;;;\nANN;1,5;;"Good, but\nlong"\n',
        'student,q2,q2 notes,comment,hours\nann,1.5,ask,"Good, but\nlong",3\nbob,0,,,1\n',
    ],
)
def test_a_sheet_as_people_save_it_counts_like_a_clean_one(graded, sheet):
    graded.mark(sheet)
    assert totals(graded) == {"ann": "9.5", "bob": "5"}
    assert "Good, but long" in graded.feedback("ann")


def test_a_coded_questions_column_adjusts_it_until_the_notebook_changes(graded, capsys):
    graded.mark("student,q2,q1\nann,2,\nbob,2,3\n")
    assert totals(graded) == {"ann": "10", "bob": "9"}
    assert "bob: q1 is adjusted from 1 to 3" in capsys.readouterr().out
    assert "q1: 3 of 4 Adjusted by hand. The checks gave 1." in graded.feedback("bob")
    assert "Adjusted" not in graded.feedback("ann")
    graded.submit("bob")
    assert totals(graded)["bob"] == "10"
    assert "bob: q1 was adjusted to 3 before its result" in capsys.readouterr().out


def test_an_override_does_not_hide_a_new_submission(graded, capsys):
    graded.mark(HEADER + "ann,2,,\nbob,2,4,\n")
    assert totals(graded)["bob"] == "4"
    assert "bob: the override of 4 replaces 7" in capsys.readouterr().out
    graded.submit("bob")
    assert totals(graded)["bob"] == "10"
    printed = capsys.readouterr().out
    assert "bob: 4 -> 10" in printed
    assert "bob: the override of 4 was for an earlier submission" in printed
    graded.mark(HEADER + "ann,2,,\nbob,2,9,\n")
    assert totals(graded)["bob"] == "9"


def test_a_written_mark_is_listed_only_if_its_answer_changed(graded, capsys):
    graded.mark(HEADER + "ann,1,,\nbob,1,,\n")
    graded.grade()
    graded.submit("ann", answer="Because x + x = 2x.")
    graded.submit("bob")
    capsys.readouterr()
    assert totals(graded) == {"ann": "9", "bob": "9"}
    printed = capsys.readouterr().out
    assert "ann: q2 was marked 1 before the answer changed" in printed
    assert "bob: q2" not in printed


def test_each_change_of_a_total_is_printed_once_and_logged(graded, capsys):
    graded.mark(HEADER + "ann,1.5,,\nbob,0,,\n")
    graded.grade()
    printed = capsys.readouterr().out
    assert "Totals that changed:\n  ann: 8 -> 9.5\n" in printed
    assert "bob: 5 ->" not in printed
    graded.grade()
    assert "Totals that changed" not in capsys.readouterr().out
    assert (graded.out / "changed-totals.txt").read_text("utf-8").count("ann: 8 -> 9.5") == 1


def test_what_many_students_share_is_listed_once_with_all_their_names(course, capsys):
    for name in ["ann", "bob", "cat", "dan"]:
        course.submit(name, content="")
    course.grade()
    listed = capsys.readouterr().out.partition("Needs a look:\n")[2].splitlines()
    assert listed[0] == f"  ann; bob; cat; dan: {course.sheet('grades.csv')['ann']['status']}"
    assert not listed[1].startswith("  ")
