"""Marks from the page, from marks.csv and from another marker's copy never undo one another."""

import random
import shutil
from pathlib import Path

import pytest

from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.grades import disputed_rules, grade_of
from linclass.homework.grading.marks.journal import Journal, new_entry
from linclass.homework.grading.marks.markbook import Mark, Markbook
from linclass.homework.grading.marks.rubric import Item
from linclass.homework.grading.marks.sheet import LATE, NO, OVERRIDE

ANN, BOB = "a (11)", "b (12)"  # Ann was late and has 5 for code. Bob has an override.


@pytest.fixture
def folder(course):
    shutil.copytree(Path(__file__).with_name("format_1"), course.out)
    return course.out


def book(path, marker=""):
    return Markbook(Folder(path), marker)


def copy_of(folder):
    return shutil.copytree(folder, folder.with_name("copy"))


def total(path, student=ANN):
    return grade_of(book(path), student).total


def test_the_marks_of_format_1_count_as_they_did_and_its_sheet_is_untouched(folder):
    sheet = (folder / "marks.csv").read_bytes()
    assert (total(folder), total(folder, BOB)) == (6.5, 3)
    assert grade_of(book(folder), ANN).comment == "Nearly"
    assert (folder / "marks.csv").read_bytes() == sheet


def test_a_folder_of_format_2_opens_whole(course):
    stored = book(shutil.copytree(Path(__file__).with_name("format_2"), course.out))
    ann, bob, cat = (grade_of(stored, name) for name in [ANN, BOB, "c (13)"])
    assert ann.points == {"q1": 2, "q2": 1.5 + 0.5, "q3": 4}  # q1 is adjusted from 1
    assert (ann.total, bob.total, cat.total) == (8 * 0.75, 3, 10)
    assert ann.ticked["q2"] == [Item("sum", "Names the sum", 1.5)]
    assert (ann.comments["q1"], ann.comments["q2"], ann.comment) == ("Close", "Say why.", "Nearly")
    assert "a_LATE_11_902_photo.png" in ann.record.files
    assert (cat.waived, cat.record.limits) == (True, {"seconds": 60})
    assert stored.comments("q2") == ["Say why."]
    assert "Why?" in stored.assignment.prompts["q2"]


def test_the_later_of_the_page_and_the_sheet_counts_or_is_a_conflict(course, folder):
    book(folder, "kim").enter(ANN, "q2", Mark(2))
    grade = grade_of(book(folder), ANN)
    assert grade.total == 7
    assert "q2 has 1.5 in marks.csv, since replaced by 2 (kim)" in grade.looks
    course.mark("student,q2,override,comment\na (11),1,,\nb (12),,3,\n")
    grade = grade_of(book(folder), ANN)
    assert (grade.conflicts, grade.unmarked) == (["q2"], ["q2"])
    course.mark("student,q2,override,comment\na (11),0.5,,\nb (12),,3,\n")
    assert total(folder) == 5.5


def test_changing_an_items_points_changes_everyone_who_has_it(folder):
    marking = book(folder)
    marking.enter(BOB, OVERRIDE, Mark())
    marking.set_item("q2", Item("sum", "Adds.", 1))
    for student in (ANN, BOB):
        marking.enter(student, "q2", Mark(items=("sum",)))
    marking.set_item("q2", Item("sum", "Adds.", 0.25))
    assert total(folder) == 5.25
    marking.set_item("q2", Item("sum", "Adds.", 7))
    grade = grade_of(book(folder), ANN)
    assert grade.total == 7
    assert "q2 adds up to 7, which counts as 2" in grade.looks


def test_a_page_that_is_out_of_date_makes_a_conflict(folder):
    marking = book(folder)
    seen = marking.seen(ANN, "q2")
    marking.enter(ANN, "q2", Mark(1), seen)
    marking.enter(ANN, "q2", Mark(2), seen)
    assert [version.value.points for version in marking.marks(ANN, "q2")] == [1, 2]


def test_merging_takes_both_markers_work_and_shows_where_they_differ(course, folder, capsys):
    ours, theirs = book(folder, "kim"), book(copy_of(folder), "lee")
    ours.enter(ANN, "q2", Mark(1))
    theirs.enter(ANN, "q2", Mark(2))
    theirs.enter(BOB, OVERRIDE, Mark(6))
    theirs.keep_comment("q2", "Say why.")
    course.run("merge", folder, theirs.folder.path)
    printed = capsys.readouterr().out
    assert f"{ANN}: q2 has a conflict, between 1 (kim) and 2 (lee)" in printed
    assert "Conflicts: 1." in printed
    assert course.sheet("grades.csv")[BOB]["total"] == "6"
    assert book(folder).comments("q2") == ["Say why."]
    book(folder, "kim").enter(ANN, "q2", Mark(1.75))
    for _ in range(2):
        course.run("merge", folder, theirs.folder.path)
        course.run("merge", theirs.folder.path, folder)
    assert "Conflicts" not in capsys.readouterr().out
    assert total(folder) == total(theirs.folder.path) == 6.75


def test_markers_who_agree_have_no_conflict_and_a_disputed_rule_is_one(course, folder):
    ours, theirs = book(folder, "kim"), book(copy_of(folder), "lee")
    for marking, points in [(ours, 1), (theirs, 2)]:
        marking.enter(ANN, "q2", Mark(2))
        marking.set_item("q2", Item("sum", "Adds.", points))
    course.run("merge", folder, theirs.folder.path)
    assert grade_of(book(folder), ANN).conflicts == []
    (dispute,) = disputed_rules(book(folder))
    assert "“Adds.” has a conflict" in dispute


def test_a_merge_lists_each_changed_total_once(course, folder, capsys):
    ours, theirs = book(folder, "kim"), book(copy_of(folder), "lee")
    course.run("merge", folder, theirs.folder.path)
    ours.enter(ANN, "q2", Mark(1))
    theirs.enter(BOB, OVERRIDE, Mark(6))
    capsys.readouterr()
    course.run("merge", folder, theirs.folder.path)
    printed = capsys.readouterr().out
    assert printed.count("Totals that changed") == 1
    assert f"Totals that changed:\n  {ANN}: 6.5 -> 6\n  {BOB}: 3 -> 6\n" in printed


def test_another_assignments_marks_are_not_merged(course, folder):
    other = copy_of(folder) / "assignment.json"
    other.write_text(other.read_text("utf-8").replace("hw9", "hw8"), "utf-8")
    with pytest.raises(SystemExit, match="differ in their assignment"):
        course.run("merge", folder, other.parent)


@pytest.mark.parametrize("seed", range(5))
def test_copies_agree_in_whatever_order_they_are_merged(tmp_path, seed):
    rng, keys = random.Random(seed), [("a",), ("b",), ("c",)]
    copies = [Journal(tmp_path / name) for name in "xyz"]
    overwritten = set()
    for value in range(40):
        one, other = rng.sample(copies, 2)
        key = rng.choice(keys)
        overwritten |= {entry.value for entry in one.current(key)}
        one.add([new_entry(key, value, [entry.id for entry in one.current(key)], "")])
        if rng.random() < 0.3:
            other.add(one.missing_from(other))
    for one in copies * 2:
        for other in rng.sample(copies, 3):
            one.add(other.missing_from(one))
    for name in "xyz":
        current = {entry.value for key in keys for entry in Journal(tmp_path / name).current(key)}
        assert current == set(range(40)) - overwritten


def test_a_write_that_was_cut_short_loses_only_itself(folder):
    marking = book(folder)
    marking.enter(ANN, "q2", Mark(1))
    marking.enter(ANN, "q2", Mark(2))
    (file,) = folder.glob("marking/*.jsonl")
    file.write_bytes(file.read_bytes()[:-20])
    assert total(folder) == 6
    book(folder).enter(ANN, "q2", Mark(0.5))
    assert total(folder) == 5.5
    file.write_bytes(b"?" + file.read_bytes())
    with pytest.raises(HomeworkError, match=r"Line 1 of .* is damaged"):
        book(folder)


def test_a_late_penalty_is_taken_once_can_be_waived_and_spares_an_override(folder):
    for _ in range(2):
        book(folder).set_late_penalty(0.1)
    assert total(folder) == pytest.approx(5.85)
    book(folder).enter(ANN, "q2", Mark(2))
    assert total(folder) == pytest.approx(6.3)
    book(folder).enter(ANN, OVERRIDE, Mark(6))
    assert total(folder) == 6
    book(folder).enter(ANN, OVERRIDE, Mark())
    book(folder).enter(ANN, LATE, Mark(text=NO))
    assert total(folder) == 7
