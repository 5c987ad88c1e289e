"""`linclass quiz`, as an instructor types it."""

import io
import re
import shlex
import zipfile
from pathlib import Path

import pytest

from linclass._quiz.bank import bank
from linclass._quiz.selection import select
from linclass.cli import main

GUIDE = (Path(__file__).parents[2] / "book/quizzes.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"(?s)```python\n(.*?)```", GUIDE)


@pytest.fixture
def quiz(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        main(["quiz", *shlex.split(arguments)])
        return capsys.readouterr().out

    return run


def everything_in(path):
    content = path.read_bytes()
    if path.suffix != ".zip":
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def test_the_guides_commands_and_choices_work(quiz):
    Path("my_questions.py").write_text(EXAMPLE, "utf-8")
    commands = [c for c in re.findall(r"(?m)^linclass quiz (.*)", GUIDE) if "paper" not in c]
    for command in commands:
        quiz(command)
    written = {path.name for path in Path("course").glob("[!.]*")}
    assert written == {"preview.html", "hw2-quiz.zip", "hw2-quiz.xml", "mine.html"}
    assert Path("course/mine.html").read_text("utf-8").count("What is its logistic loss?") == 10
    for choice in re.findall(r"`(--(?:chapters|questions|set) [^`]+)`", GUIDE):
        assert "Minutes: " in quiz(f"{choice} --list")


@pytest.mark.parametrize(("kind", "suffix"), [("canvas", "zip"), ("moodle", "xml")])
def test_a_new_seed_is_printed_stays_out_of_the_file_and_makes_it_again(quiz, kind, suffix):
    command = f"--chapters 3 --format {kind} --out"
    first, second = (re.search(r"Seed: (\w{16})\n", quiz(f"{command} {out}"))[1] for out in "ab")
    quiz(f"{command} c --seed {first}")
    a, b, c = (Path(out, f"quiz.{suffix}") for out in "abc")
    assert first != second
    assert a.read_bytes() == c.read_bytes() != b.read_bytes()
    assert first.encode() not in everything_in(a)


def test_a_short_seed_gets_a_warning(quiz):
    assert "could guess" in quiz("--chapters 1 --variants 1 --seed 2026")
    assert "could guess" not in quiz("--chapters 1 --variants 1 --seed 9f2c41d07be3a655")


def test_a_quiz_that_may_have_been_set_is_not_replaced_by_chance(quiz):
    quiz("--set hw1 --format moodle")
    before = Path("hw1.xml").read_bytes()
    with pytest.raises(SystemExit, match="a new seed would change its numbers"):
        quiz("--set hw1 --format moodle")
    assert Path("hw1.xml").read_bytes() == before


def test_the_ready_made_sets_take_as_long_as_promised():
    for n in range(1, 6):
        assert sum(question.minutes for question in select(bank(), f"hw{n}", [], [])) == 10
    exam = select(bank(), "exam", [], [])
    assert sum(question.minutes for question in exam) == 60
    assert {question.chapter for question in exam} == set(range(1, 11))
    assert {question.difficulty for question in exam} == {"easy", "medium", "hard"}


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("--chapters '3, 4'", "--chapters 3,4"),
        ("--chapters 03-4", "--chapters 3,4"),
        ("--chapters 3 --chapters 4,3,", "--chapters 3,4"),
        ("--questions Smoothed_Estimate", "--questions smoothed-estimate"),
        ("--set HW2", "--set hw2"),
    ],
)
def test_a_choice_can_be_typed_in_other_ways(quiz, typed, clean):
    assert quiz(f"{typed} --list") == quiz(f"{clean} --list") != quiz("--list")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--format canvas", "Choose questions with"),
        ("--chapters 12", "Chapter 12 has no questions. These have some: 1, 2,"),
        ("--questions smoothed-estimat", "Did you mean smoothed-estimate?"),
        ("--set hw9", "Choose from hw1, hw2, hw3, hw4, hw5, exam"),
        ("--set exam --variants 201", "at most 200"),
        ("--set exam --format canvas --out quiz.xml", "must end in .zip"),
        ("--set exam --out exam.PDF", "For a .pdf file, give --format paper."),
        ("--add absent.py", "There is no file absent.py"),
        ("--set exam --seed 1 --out notes.html", "would overwrite notes.html"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(quiz, arguments, message):
    Path("notes.html").write_text("mine")
    with pytest.raises(SystemExit, match=re.escape(message)):
        quiz(arguments)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"notes.html": "mine"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(1 - p)\n", "(-p)\n", "mine.py, line 11: ValueError"),
        ("(draw):", "(draw)", "mine.py, line 7: SyntaxError"),
        ('"easy"', '"simple"', "line 6: ValueError: difficulty must be one of"),
        ("decimals=3", "decimals=0", "the answer must be whole"),
        ('"""Compute', '# """Compute', "needs a docstring"),
        ("@question", "# @question", "has no question"),
        ("return Number", "return dict", "must return a Number"),
        ("0.05, 0.95", "0.5, 0.5", "gave only 0 of 10 variants"),
        ("def loss_of_a_review", "def smoothed_estimate", "Two questions are called"),
        ("draw.choice([", "draw.choice({*'ab'} or [", "A set's order changes"),
    ],
)
def test_a_fault_in_an_instructors_question_is_named(quiz, old, new, message):
    assert EXAMPLE.count(old) == 1
    Path("mine.py").write_text(EXAMPLE.replace(old, new), "utf-8")
    with pytest.raises(SystemExit, match=re.escape(message)):
        quiz("--add mine.py --questions loss-of-a-review")
