"""A long fit says how it is going to whoever is watching, and warnings name the user's line."""

import io
import sys
from functools import partial

import nbclient
import nbformat
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline

from linclass import (
    BagOfWords,
    Learner,
    LinearSVM,
    LogisticRegression,
    Perceptron,
    losses,
    optimize,
    show_progress,
)
from linclass._support import reporting


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("model", "last"),
    [
        (Perceptron(3), "epoch 3 of 3"),
        (LogisticRegression(), "Newton's method: step"),
        (LogisticRegression("l1"), "Proximal gradient descent: step"),
        (LinearSVM(), "The method of multipliers: step"),
    ],
)
def test_progress_is_shown_when_asked_for(counts, capsys, model, last):
    with show_progress():
        model.fit(*counts)
    assert last in capsys.readouterr().err.split("\r")[-1]
    model.fit(*counts)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("screen", "patience", "shown"),
    [(Terminal, 0, True), (Terminal, 10**6, False), (io.StringIO, 0, False)],
)
def test_progress_comes_unasked_to_a_terminal_after_a_while(
    monkeypatch, counts, screen, patience, shown
):
    monkeypatch.setattr(sys, "stderr", screen())
    monkeypatch.setattr(reporting, "PATIENCE", patience)
    monkeypatch.setattr(reporting, "tqdm", partial(reporting.tqdm, mininterval=0))
    LinearSVM().fit(*counts)
    assert ("tol=0.0001; raise tol to stop sooner" in sys.stderr.getvalue()) == shown
    assert "Newton" not in sys.stderr.getvalue()  # whose tol is not the user's to set


@pytest.mark.parametrize("setting", ["TQDM_MININTERVAL=0", "TQDM_DISABLE=1"])
def test_progress_comes_unasked_to_a_notebook_unless_it_is_turned_off(monkeypatch, setting):
    monkeypatch.setenv(*setting.split("="))
    code = "import linclass\nfrom linclass._support import reporting\nreporting.PATIENCE = 0\n"
    code += "linclass.Perceptron(2).fit([[0], [1]], [0, 1]);"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    outputs = nbclient.execute(notebook).cells[0].outputs
    assert {output.name for output in outputs} == (set() if "DISABLE" in setting else {"stdout"})
    assert "DISABLE" in setting or "epoch 2 of 2" in "".join(output.text for output in outputs)


@pytest.mark.parametrize(
    "model",
    [
        LogisticRegression(max_steps=1),
        LogisticRegression("l1", 0.1, max_steps=1),
        LogisticRegression(None),
        LinearSVM(max_steps=1),
        Learner(losses.logistic, optimizer=partial(optimize.adagrad, max_steps=1)),
    ],
)
def test_a_warning_points_at_the_users_line_once(reviews, model):
    with pytest.warns(ConvergenceWarning) as caught:
        make_pipeline(BagOfWords(), model).fit(*reviews)
    assert [warning.filename for warning in caught] == [__file__]
