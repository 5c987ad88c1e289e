"""A Jupyter that lacks the package, as Colab is, and a notebook that installs it from a git URL."""

import nbformat
import pytest

from linclass import _address
from linclass._tooling.installation import SOURCE


def executed(student, path):
    """Everything that the notebook printed, in a run that stops at the first error."""
    student.run("jupyter-execute", "--inplace", path)
    outputs = [
        output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])
    ]
    # An experiment on a blank answer fails, and is passed over. Nothing may be missing, though.
    assert not {"ImportError", "ModuleNotFoundError", "FileNotFoundError"} & {
        output.get("ename") for output in outputs
    }
    return "".join(output.get("text", "") for output in outputs)


@pytest.fixture(scope="module")
def student(empty, repository):
    empty.run("pip", "install", "ipykernel", "nbclient")
    assert "No module named 'linclass'" in empty.run("python", "-c", "import linclass", fails=True)
    address = "git+" + repository.as_uri().replace("///", "//localhost/")  # older pips need a host
    _address.set_install_cells(repository, address)
    alone = (repository / "book/homework/hw1.ipynb").rename(empty.home / "opened.ipynb")
    assert "public checks pass" in executed(empty, alone)
    empty.run("linclass", "notebooks", "notebooks")
    return empty


def test_it_trains_on_every_corpus(student):
    results = student.times_better_than_chance()
    assert len(results) == 4
    assert min(results) > 1.05


@pytest.mark.parametrize("number", range(1, len(list(SOURCE.glob("homework/hw*.ipynb"))) + 1))
def test_a_blank_homework_runs_and_its_checks_answer(student, number):
    printed = executed(student, student.home / f"notebooks/homework/hw{number}.ipynb")
    assert printed.count("public checks pass") >= 4


def test_the_last_chapter_runs_where_it_was_written(student):
    """The wheel's test runs all the chapters, as it builds the site."""
    printed = executed(student, student.home / "notebooks/10_choosing_a_classifier.ipynb")
    assert "naive Bayes minus logistic regression: from -1.3 to +2.9 points" in printed
