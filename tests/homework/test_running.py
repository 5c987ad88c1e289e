"""What a student's code does costs only its own question, and never another student."""

import json
import os
from pathlib import Path

import pytest

LOOP = "while True: pass"
HOG = "hoard = []\n    while True: hoard.append(b'x' * 10**7)"


def points(row):
    return row["q1"], row["q3"]


@pytest.mark.parametrize(
    ("double", "reason"),
    [
        (LOOP, "more than 2 seconds"),
        ("return sum(range(10**15))", "more than 2 seconds"),  # no signal interrupts this
        ("while True: print('x' * 1000)", "more than 2 seconds"),
        ("import time; time.sleep(1000)", "more than 2 seconds"),
        ("import os; os._exit(0)", "dead kernel"),
        ("import ctypes; ctypes.string_at(0)", "dead kernel"),
        ("raise SystemExit", "raised SystemExit"),
        ("return input()", "raised EOFError"),
        ("return x / 0", "ZeroDivisionError: division by zero at the line: return x / 0"),
        ("...", "not written yet"),
        ("2 * x", "you forgot a `return`"),
    ],
)
def test_a_fault_in_an_answer_costs_only_its_question(course, double, reason):
    course.submit("faulty", double=double)
    assert points(course.grade("--seconds", 2)["faulty"]) == ("0", "4")
    assert reason in course.feedback("faulty")


def test_a_memory_hog_costs_only_its_question(course):
    course.submit("hog", double=HOG)
    assert points(course.grade("--megabytes", 600)["hog"]) == ("0", "4")
    assert "more than 600 MB" in course.feedback("hog")


def test_faults_outside_the_answers_cost_nothing(course):
    firsts = [
        LOOP,
        "import os; os._exit(1)",
        "name = input('Name?')",
        "%pip install no-such-package\n%matplotlib inline\n!exit 1\nimport no_such_package",
        "def broken(:",
        "exit()",
        "import threading, time; threading.Thread(target=time.sleep, args=[999]).start()",
        "import os; open('data/words.txt', 'a').write(' '); open('left', 'x')",
        "import os; open('left', 'x')",
        "import os; os.fork()",
    ]
    for number, first in enumerate(firsts):
        course.submit(f"s{number}", first=first)
    assert {points(row) for row in course.grade("--seconds", 2).values()} == {("4", "4")}
    assert "“while True: pass” ran for more than 2 seconds" in course.feedback("s0")
    assert "raised ModuleNotFoundError" in course.feedback("s3")
    assert "FileExistsError" not in course.feedback("s7") + course.feedback("s8")


def test_edited_notebooks_are_graded_on_what_they_define(course):
    def edited(change):
        notebook = json.loads(course.notebook())
        change(notebook, notebook["cells"])
        return json.dumps(notebook)

    def without(text):
        return lambda nb, cells: nb.update(cells=[c for c in cells if text not in str(c["source"])])

    def forge(nb, cells):
        for cell in cells:
            cell["source"] = "".join(cell["source"]).replace("2 * x", "0").replace("== 2", "== 0")

    course.submit("duplicated", edited(lambda nb, cells: cells.extend(cells)))
    course.submit("reversed", edited(lambda nb, cells: cells.reverse()))
    course.submit("no checks", edited(without("homework.check")))
    course.submit("kernel", edited(lambda nb, _: nb.update(metadata={"kernelspec": {"name": "r"}})))
    course.submit("deleted", edited(without("def double")))
    course.submit("forged checks", edited(forge))
    found = {name: points(row) for name, row in course.grade().items()}
    assert found.pop("deleted") == found.pop("forged checks") == ("0", "4")
    assert list(found.values()) == [("4", "4")] * 4


@pytest.mark.parametrize(
    ("cut", "first"),
    [
        ("return tokenize(x)", "from linclass import tokenize"),
        ("import linclass as l; return l.tokenize(x) if 'c' in x else x.split()", ""),
        ("return 0\ncut = tokenize", "from linclass import tokenize"),
        (
            "return CountVectorizer(token_pattern='[a-z]').build_tokenizer()(x)",
            "from sklearn.feature_extraction.text import CountVectorizer",
        ),
    ],
)
def test_a_library_call_voids_a_question_that_is_from_scratch(course, cut, first):
    course.submit("lazy", cut=cut, first=first)
    assert points(course.grade()["lazy"]) == ("4", "0")
    assert "write the thing yourself" in course.feedback("lazy")


def test_a_cell_that_the_grader_skips_is_run_if_an_answer_needs_it(course):
    for name, double in [("needs", "return two * x"), ("independent", "return 2 * x")]:
        notebook = json.loads(course.notebook(double=double, first="two = 2; 1 / 0"))
        notebook["cells"][1]["metadata"]["tags"] = ["otter_ignore"]
        course.submit(name, json.dumps(notebook))
    assert {points(row) for row in course.grade().values()} == {("4", "4")}
    assert "ZeroDivisionError" not in course.feedback("independent")


@pytest.mark.parametrize(
    ("double", "runs_again"),
    [
        ("return 0\ndel double", True),
        ("raise ValueError('There is no `x`, and it raised NameError')", False),
    ],
)
def test_the_failure_and_not_its_wording_decides_whether_skipped_cells_run(
    course, double, runs_again
):
    notebook = json.loads(course.notebook(double=double, first="1 / 0"))
    notebook["cells"][1]["metadata"]["tags"] = ["otter_ignore"]
    course.submit("a", json.dumps(notebook))
    course.grade()
    assert ("ZeroDivisionError" in course.feedback("a")) == runs_again


def test_an_outcome_is_stored_with_the_keys_of_format_1(course):
    def keys(folder):
        results = [json.loads(path.read_bytes()) for path in folder.glob("results/*.json")]
        return {tuple(o) for each in results for q in each["outcomes"].values() for o in q}

    course.submit("a", double="return two * x")
    course.grade()
    assert keys(course.out) == keys(Path(__file__).with_name("format_1")) != set()


def test_the_notebooks_settings_do_not_leak_into_the_caller(course, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    course.submit("a", double="import os; return 2 * x * (os.environ['MPLBACKEND'] == 'agg')")
    assert points(course.grade()["a"]) == ("4", "4")
    assert "MPLBACKEND" not in os.environ


def test_an_import_that_is_not_used_is_no_library_call(course):
    course.submit("tidy", cut="import sklearn.naive_bayes; return x.split()")
    assert points(course.grade()["tidy"]) == ("4", "4")


def test_slicing_a_matrix_that_the_library_made_is_no_library_call(course):
    first = "from linclass import BagOfWords\nX = BagOfWords().fit_transform(['a b', 'b'])"
    course.submit("a", cut="X[:1].copy(); return x.split()", first=first)
    assert points(course.grade()["a"]) == ("4", "4")
