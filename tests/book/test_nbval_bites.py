"""The chapters are tests only if they can fail. Each case runs a copy of one under nbval."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
CHAPTER = "02_features_and_scores.ipynb"


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / "linclass", tmp_path / "linclass")
    for path in ["pyproject.toml", "book/conftest.py", f"book/{CHAPTER}"]:
        shutil.copy(ROOT / path, tmp_path)
    return tmp_path


def run_chapter(folder):
    command = [sys.executable, "-m", "pytest", "--exitfirst", CHAPTER]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_an_untouched_copy_passes(copy):
    run = run_chapter(copy)
    assert run.returncode == 0, run.stdout


def test_a_changed_constant_in_the_package_fails_the_chapter(copy):
    source = copy / "linclass" / "datasets" / "_corpus.py"
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace("_divide(0.3,", "_divide(0.31,"), encoding="utf-8")
    run = run_chapter(copy)
    assert run.returncode == 1
    assert "mismatch" in run.stdout


@pytest.mark.parametrize(
    ("stripped", "complaint"),
    [
        ({"outputs": [], "execution_count": None}, "no stored output to compare"),
        ({"outputs": []}, "Unexpected output"),
    ],
)
def test_a_notebook_stripped_of_its_outputs_fails(copy, stripped, complaint):
    notebook = nbformat.read(copy / CHAPTER, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(stripped)
    nbformat.write(notebook, copy / CHAPTER)
    run = run_chapter(copy)
    assert run.returncode == 1
    assert complaint in run.stdout
