"""Similar work is listed beside its like, and independent work is not."""

import importlib
import re
from html import unescape
from pathlib import Path
from random import Random

import nbformat
import pytest

from linclass.homework.grading.copying import notice_copies
from linclass.homework.grading.folder import Folder, Record
from linclass.homework.grading.intake.student import Student


@pytest.fixture(scope="module")
def experiment():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
        return importlib.import_module("copying").Experiment("hw3")


@pytest.fixture
def homework(experiment):
    return experiment.homework


@pytest.fixture
def hand_in(homework, tmp_path):
    """Stores these students' answers, and returns the sentences of all who are listed."""
    folder = Folder(tmp_path)
    folder.begin(homework.master, "")

    def hand_in(**students):
        stored = {record.student.name: record for record in folder.records()}
        for name, answers in students.items():
            record = stored.get(name, Record(Student(name)))
            text = answers if isinstance(answers, str) else saved(homework, answers)
            record.notebook = folder.keep(record, text.encode())
            folder.save(record)
        notice_copies(folder, homework.master)
        return {r.student.name: r.similar for r in folder.records() if r.similar}

    return hand_in


def saved(homework, answers):
    return nbformat.writes(homework.notebook(answers))


def sentences(listed):
    return {name: " ".join(similar.values()) for name, similar in listed.items()}


def test_different_right_answers_raise_no_alarm(experiment):
    for alarms in experiment.different_pairs().values():
        assert alarms
        assert not any(alarms)


def test_disguised_copies_are_found(experiment):
    found = experiment.copies_found(seed=0, size=12)
    for source in ("classmate", "solution"):
        assert found["everything", source, True]
        assert found["all the code", source, False]
        assert found["one written answer", source, False]


def test_each_is_told_whose_work_is_alike_and_where(homework, hand_in, tmp_path):
    random = Random(0)
    ann = homework.original(random)
    bob = homework.disguised({"q5": ann["q5"]}, random, rework=False)
    cat, dan = (homework.disguised(homework.solution, random, rework=False) for _ in "cd")
    listed = hand_in(ann=ann, bob=bob, cat=cat, dan={"q3": dan["q3"]})
    assert sentences(listed) == {
        "ann": "The work on q5 is much like that of bob.",
        "bob": "The work on q5 is much like that of ann.",
        "cat": "The work on q1, q2, q3, q4, q5, q6, q7, q8, q9 is much like the master's solution.",
        "dan": "The work on q3 is much like the master's solution.",
    }
    (page,) = listed["dan"]
    html = (tmp_path / page).read_text("utf-8")
    assert dan["q3"] in unescape(re.sub("</?mark>", "", html))
    assert html.index(">q3<") < html.index(">q1, for comparison<")
    highlighted = " ".join(re.findall("(?s)<mark>(.*?)</mark>", html))
    assert highlighted.count("range(epochs") == 2
    assert "def passive_aggressive(X, y, K, C, epochs)" not in highlighted


def test_blank_short_and_unreadable_work_is_not_listed(homework, hand_in):
    short = "def margins(scores, y):\n    return scores.max(axis=1), scores.argmax(axis=1)"
    blanks = {"ann": {}, "bob": {}, "cat": {"q1": "# No idea"}, "dan": {"q1": "# No idea"}}
    shorts = {"eve": {"q1": short}, "fay": saved(homework, {"q1": short}) + "\n"}
    assert hand_in(**blanks, **shorts, gus="%PDF", hal="%PDF") == {}


def test_an_answer_is_listed_only_while_few_have_it(homework, hand_in):
    random = Random(0)
    students = {
        name: {"q3": homework.right["q3"][0], "q5": homework.original(random)["q5"]}
        for name in ["ann", "bob", "cat", "dan", "eve"]
    }
    assert list(hand_in(ann=students["ann"], bob=students["bob"])) == ["ann", "bob"]
    assert hand_in(**students) == {}


def test_a_notebook_does_not_become_common_by_being_passed_around(homework, hand_in):
    random = Random(0)
    code = {question: right[0] for question, right in homework.right.items()}
    listed = hand_in(**{f"s{i}": homework.disguised(code, random, False) for i in range(10)})
    assert [len(similar) for similar in listed.values()] == [1] * 10


def test_moving_an_answer_out_of_its_question_hides_nothing(homework, hand_in):
    source = homework.right["q3"][0]
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(f"%%time\n{source}\nif (")])
    assert list(hand_in(ann={"q3": source}, bob=nbformat.writes(bare))) == ["ann", "bob"]


def test_many_with_one_file_take_one_line_and_the_page_names_them_all(homework, hand_in, tmp_path):
    file = saved(homework, homework.original(Random(0)))
    names = [f"s{number:02}" for number in range(12)]
    listed = hand_in(**dict.fromkeys(names, file))
    assert sentences(listed) == {"s00": "The same file as s01; s02; s03 and 8 more."}
    (page,) = tmp_path.glob("similar/*")
    assert "; ".join(names) in page.read_text("utf-8")


def test_students_text_stays_text(homework, hand_in, tmp_path):
    markup = "<script>alert(1)</script><img src=x>"
    answers = homework.original(Random(0))
    answers["q5"] = f"{markup} {answers['q5']} </pre>{markup}"
    hand_in(**{markup: answers, "bob": answers})
    (page,) = tmp_path.glob("similar/*")
    html = page.read_text("utf-8")
    assert "&lt;script&gt;" in html
    assert not re.search("<(script|img)", html)


def test_a_new_file_leaves_no_stale_page_and_loses_nobodys_notes(homework, hand_in, tmp_path):
    answers = homework.original(Random(0))
    (page,) = hand_in(ann=answers, bob=answers)["bob"]
    (tmp_path / page).write_text("Asked them.")
    (tmp_path / "similar/notes.html").write_text("Mine.")
    assert hand_in(bob={}) == {}
    assert [path.name for path in tmp_path.glob("similar/*")] == ["notes.html"]
    assert [path.read_text() for path in tmp_path.glob("kept/similar/*")] == ["Asked them."]


def test_grade_lists_the_same_file_and_changes_no_mark(course, capsys):
    course.submit("ann")
    course.submit("bob")
    course.submit("cat", answer="It is doubled.")
    assert [row["total"] for row in course.grade().values()] == ["8"] * 3
    looks = capsys.readouterr().out.partition("Needs a look:")[2]
    page = re.search(r"ann: The same file as bob\. See (\S+)", looks)[1]
    assert (course.out / page).is_file()
    assert "cat:" not in looks
    assert "same file" not in course.feedback("ann")
