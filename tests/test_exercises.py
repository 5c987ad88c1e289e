"""The chapters' "Write the algorithm", with answers as a reader would type them."""

import json
import linecache
import re
import subprocess
import sys
from collections import Counter

import nbformat
import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.naive_bayes import MultinomialNB

from linclass import BagOfWords, Perceptron, datasets
from linclass._site.tasks.extension import package_for_the_page
from linclass.exercises import _snippets, try_out
from linclass.exercises._judging import judge
from linclass.exercises._tasks import TASKS
from linclass.penalties import L1
from linclass.textbook import OFFSET

# For each function: a part of the book's solution, what is typed in its place, and the reply.
RIGHT = "Right on all"
EDITS = {
    "count_words": [
        ("x.get(token, 0) + 1", "tokens.count(token)", RIGHT),
        ("x.get(token, 0) + 1", "1", "Every word has the count 1"),
        ("x.get(token, 0) + 1", "x.get(token, 1) + 1", "1 too large"),
        ("x.get(token, 0) + 1", "x[token] + 1 if token in x else 0", "1 too small"),
        ("x.get(token, 0) + 1", "x[token] + 1", "not in x yet"),
        ("    return x", "        return x", "inside the loop"),
        ("    return x", "    x", "returns nothing"),
        ("    return x", "    tokens.clear()\n    return x", "changes tokens"),
        ("    return x", "    return list(x.values())", "by hand"),
    ],
    "label_score": [
        (
            "theta.get(feature, 0) * value",
            "theta[feature] * value if feature in theta else 0",
            RIGHT,
        ),
        ("theta.get(feature, 0)", "theta[feature]", "no key for a weight"),
        ("theta.get(feature, 0)", "theta.get(feature, 1)", "is 0, not 1"),
        (" * value", "", "occurs twice"),
        (" * value", " + value", "multiplied"),
        ("score +=", "if feature not in theta: break\n        score +=", "by hand"),
        ("score +=", "score =", "Only the last"),
        ("feature_function(x, y)", "{(y, word): x[word] for word in x}", "offset is left out"),
    ],
    "word_weight": [
        ("math.log(phi)", "math.log(count + alpha) - math.log(V * alpha + total)", RIGHT),
        ("math.log(phi)", "phi", "its logarithm"),
        ("math.log(phi)", "math.log(phi, 2)", "base 2"),
        ("alpha * V", "alpha", "one pseudo-count"),
        ("alpha * V", "V", "only if alpha is 1"),
        (" + alpha * V", "", "more than 1"),
        ("(count + alpha) / (total + alpha * V)", "count / total", "0 has no logarithm"),
        ("(count + alpha) / (total + alpha * V)", "count + alpha / total + alpha * V", "brackets"),
    ],
    "train_perceptron": [
        ("if y_hat != y", "if True", RIGHT),
        (", times=-1", "", "Both labels' weights go up"),
        ("times=-1", "times=0", "should also go down"),
        ("feature_function(x, y))", "feature_function(x, y), times=0)", "should also go up"),
        ("    return theta", "        return theta", "after one epoch"),
        ("if y_hat != y", "if y_hat == y", "never change"),
    ],
    "hinge_subgradient": [
        ("margin < 1", "margin <= 1", RIGHT),
        ("margin < 1", "margin < 0", "perceptron's rule"),
        ("margin < 1", "margin <= 0", "perceptron's rule"),
        ("margin < 1", "margin > 1", "wrong way round"),
        ("margin < 1", "True", "has no loss"),
        ("y, theta) - compute_score(x, rival", "rival, theta) - compute_score(x, y", "wrong sign"),
        ("    return g", "    return {k: -v for k, v in g.items()}", "The sign is wrong"),
        (", times=-1", "", "opposite signs"),
    ],
    "logistic_gradient": [
        ("    return g", "    return {k: v for k, v in g.items() if v}", RIGHT),
        (", times=p[label]", "", "that label's probability"),
        ("feature_function(x, label)", "feature_function(x, y)", "where it should use label"),
        (
            "    add(g, feature_function(x, y)",
            "        add(g, feature_function(x, y)",
            "every label",
        ),
        ("    return g", "    return {k: -v for k, v in g.items()}", "The sign is wrong"),
        ("    return g", "    add(theta, g, -1)\n    return g", "changes theta"),
    ],
    "shrink_weights": [
        ("z > threshold", "z >= threshold", RIGHT),
        ("word == OFFSET", "False", "Offsets are not penalized"),
        ("continue", "return", "stops at the first offset"),
        ("theta[y, word] = 0", "pass", "exactly zero"),
        ("theta[y, word] = 0", "del theta[y, word]", "may not remove"),
        ("z + threshold", "0", "Every negative weight"),
        ("z + threshold", "-z - threshold", "loses its sign"),
        ("theta[y, word] =", "z =", "theta has not changed"),
    ],
    "adagrad_step": [
        ("math.sqrt(G[k])", "(G[k] + 1e-8) ** 0.5", RIGHT),
        ("math.sqrt(G[k])", "G[k]", "square root"),
        ("G.get(k, 0) + ", "", "only the latest"),
        ("g_k**2", "abs(g_k)", "squares"),
        ("if G[k] > 0", "if G[k] == 0: break\n        else", "stops at the first zero"),
        ("if G[k] > 0", "if True", "while its G is 0"),
        (" - eta", " + eta", "The sign is wrong"),
        ("theta.get(k, 0)", "theta[k]", "Use .get"),
    ],
}


@pytest.fixture(scope="module")
def snippets():
    return _snippets.load()


@pytest.fixture
def reply(snippets, monkeypatch, capsys):
    """A function that runs a cell, with a few of the snippets, and returns what its author sees."""
    monkeypatch.setattr(_snippets, "load", lambda: [part[:50] for part in snippets])

    def run(code):
        monkeypatch.setitem(linecache.cache, "<cell>", (0, None, code.splitlines(True), "<cell>"))
        try:
            exec(compile(code, "<cell>", "exec"), {"__name__": "__main__"})
        except Exception as error:
            return "\n".join(error.__notes__)
        return capsys.readouterr().out

    return run


def test_each_of_the_first_eight_chapters_has_one(tasks):
    assert list(tasks) == list(TASKS) == list(EDITS)
    assert [task.page[5:7] for task in tasks.values()] == [f"0{n}" for n in range(1, 9)]


@pytest.mark.parametrize("name", TASKS)
def test_the_solution_fills_in_the_blanks_and_changes_nothing_else(tasks, reply, name):
    task = tasks[name]
    assert reply(task.starter).startswith("Not yet. Replace each ...")
    given = [line for line in task.starter.splitlines() if "..." not in line]
    solved = iter(task.solution.splitlines())
    assert all(line in solved for line in given)
    assert reply(task.solution).startswith(RIGHT)


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"), [(name, *edit) for name in EDITS for edit in EDITS[name]]
)
def test_another_right_answer_passes_and_a_mistake_is_named(tasks, reply, name, old, new, expected):
    assert old in tasks[name].solution
    said = reply(tasks[name].solution.replace(old, new))
    assert expected in said.splitlines()[0]
    assert ("Accuracy" in said) == (expected == RIGHT)
    assert ("Given" in said) == (expected != RIGHT)


@pytest.mark.parametrize("name", TASKS)
def test_the_small_cases_tell_every_listed_mistake_apart(name):
    for mistaken, hint in TASKS[name].mistakes.items():
        assert judge(TASKS[name], mistaken).report.startswith(f"Not yet. {hint}\n")


def test_a_function_that_is_right_only_on_small_cases_trains_badly(tasks, snippets, capsys):
    """So the accuracy is that of the reader's code, and not of ours."""

    def count_words(tokens):
        return Counter(tokens if len(tokens) < 7 else [])

    try_out(count_words)
    assert accuracy_in(capsys.readouterr().out) < 0.55


def test_a_print_in_the_function_is_silent_during_training(tasks, reply):
    said = reply(
        tasks["count_words"].solution.replace("    return x", "    print('here')\n    return x")
    )
    assert said.count("here") == len(TASKS["count_words"].cases)


def test_what_is_not_an_exercises_function_is_refused():
    with pytest.raises(ValueError, match=r"called 'len'.*count_words"):
        try_out(len)
    with pytest.raises(TypeError, match="no brackets"):
        try_out({"a": 1})


def accuracy_in(report):
    return float(re.search(r"snippets: ([\d.]+)%", report)[1]) / 100


def test_the_books_accuracies_are_those_of_other_implementations(tasks, snippets):
    (train, y), (dev, y_dev) = (zip(*part, strict=True) for part in snippets)
    columns = DictVectorizer()
    X, X_dev = columns.fit_transform(map(Counter, train)), columns.transform(map(Counter, dev))
    naive_bayes = MultinomialNB().fit(X, y).score(X_dev, y_dev)
    train, dev, _ = datasets.load("snippets").split()
    bow = BagOfWords()
    X, X_dev = bow.fit_transform(train.texts), bow.transform(dev.texts)
    one, three = (Perceptron(epochs=n, shuffle=False).fit(X, y).score(X_dev, y_dev) for n in (1, 3))
    for name, accuracy in [
        ("count_words", naive_bayes),
        ("word_weight", naive_bayes),
        ("label_score", one),
        ("train_perceptron", three),
    ]:
        assert accuracy_in(tasks[name].printed) == pytest.approx(accuracy, abs=0.00051)


def test_the_shrinking_step_is_the_packages():
    z = np.random.default_rng(0).normal(size=20)
    theta = {("y", str(j)): value for j, value in enumerate(z)} | {("y", OFFSET): 0.1}
    TASKS["shrink_weights"].right(theta, 0.6)
    assert list(theta.values()) == pytest.approx([*L1(3).shrink(z, 0.2), 0.1])


def test_adagrads_step_has_the_closed_form_for_a_constant_gradient():
    theta, squares = {}, {}
    for _ in range(9):
        TASKS["adagrad_step"].right(theta, squares, {"k": -7.0}, 0.5)
    assert theta["k"] == pytest.approx(sum(0.5 / np.sqrt(np.arange(1, 10))))


def test_no_task_gives_away_a_line_of_the_homework(tasks, leaks, pytestconfig):
    answers = set()
    for path in pytestconfig.rootpath.glob("homework/hw*.ipynb"):
        master = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
        for answer in re.findall(r"(?s)# BEGIN SOLUTION\n(.+?)# END SOLUTION", master):
            answers |= {line.strip() for line in answer.splitlines() if re.search("=.{15}", line)}
    assert len(answers) > 50
    files = package_for_the_page() | {name: task.solution.encode() for name, task in tasks.items()}
    for name, content in files.items():
        if not name.endswith(".json"):
            assert leaks(name, content) == []
            assert [line for line in answers if line in content.decode()] == []


@pytest.fixture(scope="module")
def as_on_the_page(tmp_path_factory):
    """A function that runs code with only what the site sends, and the standard library."""
    folder = tmp_path_factory.mktemp("page")
    for name, content in package_for_the_page().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    program = """if True:
        import json, sys, runner
        for code in json.load(sys.stdin):
            printed = []
            result = json.loads(runner.run(code, "count_words", printed.append))
            print(json.dumps(result | {"printed": "".join(printed)}))
    """

    def run(*codes):
        command = [sys.executable, "-E", "-S", "-c", program]
        out = subprocess.check_output(command, cwd=folder, input=json.dumps(codes), text=True)
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("code", "line", "report"),
    [
        ("x = 1\nif x\n    pass", 2, "SyntaxError: expected ':'"),
        ("def f():\nreturn 1", 2, "IndentationError"),
        ("from linclass.textbook import add\n\nadd({}, 3)", 3, "AttributeError"),
        ("def f():\n    return 1 / 0\nf()", 2, "ZeroDivisionError"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("\nimport numpy", 2, "use the chapter's notebook"),
        ("raise SystemExit", 1, "SystemExit"),
        ("x = 1", None, "End your code with try_out(count_words)"),
    ],
)
def test_on_the_page_an_error_is_at_the_readers_own_line(as_on_the_page, code, line, report):
    [result] = as_on_the_page(code)
    assert (result["right"], result.get("line")) == (False, line)
    assert report in result["report"]
    assert "File" not in result["report"]


def test_on_the_page_a_run_is_untouched_by_the_one_before(tasks, as_on_the_page):
    spoiling = "from linclass import textbook\ntextbook.predict = None\nprint('a' * 10**6)"
    first, second, other = as_on_the_page(
        spoiling, tasks["count_words"].solution, tasks["word_weight"].solution
    )
    assert len(first["printed"]) < 11_000
    assert first["printed"].endswith("left out.")
    assert second == {"right": True, "report": tasks["count_words"].printed.strip(), "printed": ""}
    assert not other["right"]  # it is another chapter's answer
