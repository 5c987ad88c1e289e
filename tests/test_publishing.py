"""The script that puts the students' notebooks on their branch, run against a bare repository."""

import os
import subprocess
from pathlib import Path

import pytest

from linclass._tooling.address import EDITION_BRANCH
from linclass._tooling.outputs import write_files

SCRIPT = Path(__file__).parents[1] / ".ci" / "publish-notebooks"
FIRST = {"00 start.ipynb": b"1", "homework/hw1.ipynb": b"2", ".binder/runtime.txt": b"3"}


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    return subprocess.check_output([*command, *arguments], text=True).strip()


@pytest.fixture
def origin(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git(tmp_path, "init", "--bare", "--initial-branch=main", "origin")
    git(tmp_path, "init", "--initial-branch=main", "author")
    (tmp_path / "author/.gitignore").write_text("_build/\n*.txt\n")
    git(tmp_path / "author", "add", ".")
    git(tmp_path / "author", "commit", "-m", "Begin")
    git(tmp_path / "author", "push", tmp_path / "origin", "main")
    return tmp_path / "origin"


@pytest.fixture
def publish(origin, tmp_path_factory):
    """A function that runs the script in a new shallow clone, as the workflow does."""

    def run(files):
        clone = tmp_path_factory.mktemp("clone")
        git(clone, "clone", "--depth=1", origin.as_uri(), ".")
        write_files(clone / "_build/notebooks", files)
        done = subprocess.run(
            ["bash", SCRIPT, "_build/notebooks"], cwd=clone, capture_output=True, text=True
        )
        assert git(clone, "status", "--short", "--branch") == "## main...origin/main"
        return done

    return run


def content(origin):
    names = git(origin, "ls-tree", "-r", "--name-only", EDITION_BRANCH).splitlines()
    return {name: git(origin, "show", f"{EDITION_BRANCH}:{name}").encode() for name in names}


def history(origin):
    return git(origin, "rev-list", EDITION_BRANCH).split()


def test_the_branch_holds_the_folder_alone_and_keeps_its_history(origin, publish):
    assert publish(FIRST).returncode == 0
    assert content(origin) == FIRST
    (first,) = history(origin)
    assert publish({"00 start.ipynb": b"changed"}).returncode == 0
    assert content(origin) == {"00 start.ipynb": b"changed"}
    assert history(origin)[1:] == [first]


def test_unchanged_notebooks_add_no_commit(origin, publish):
    assert [publish(FIRST).returncode, publish(FIRST).returncode] == [0, 0]
    assert len(history(origin)) == 1


@pytest.mark.parametrize("began_as_ours", [False, True])
def test_somebody_elses_work_on_the_branch_is_left_alone(origin, publish, began_as_ours):
    author = origin.with_name("author")
    if began_as_ours:
        publish(FIRST)
        git(author, "fetch", origin, EDITION_BRANCH)
        git(author, "switch", "--detach", "FETCH_HEAD")
    git(author, "commit", "--allow-empty", "-m", "My own notebooks")
    git(author, "push", origin, f"HEAD:refs/heads/{EDITION_BRANCH}")
    before = history(origin)
    refused = publish({"new.ipynb": b"4"})
    assert (refused.returncode, history(origin)) == (1, before)
    assert "did not write" in refused.stderr


def test_a_folder_without_notebooks_does_not_empty_the_branch(origin, publish):
    publish(FIRST)
    assert "holds no notebooks" in publish({"README.md": b"5"}).stderr
    assert content(origin) == FIRST
