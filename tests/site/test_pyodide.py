"""Fetching Pyodide, with a stand-in for npm, and the site with and without it."""

import base64
import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from linclass._site.tasks import pyodide

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-in is a shell script.")
WRITES_IT = f"printf python > pyodide-{pyodide.VERSION}.tgz"


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """A function that puts a script in npm's place, where there is no npm and no Pyodide."""
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "environment"))
    monkeypatch.setattr(pyodide, "_SHA512", base64.b64encode(hashlib.sha512(b"python").digest()))
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f'#!/bin/sh\necho "$1 $2" >> "{tmp_path}/calls"\n{script}\n')
        (tmp_path / "npm").chmod(0o755)

    return install


@pytest.mark.parametrize("install", [True, False])
def test_it_is_fetched_once_and_only_installing_changes_the_environment(npm, tmp_path, install):
    npm(WRITES_IT)
    assert [pyodide.fetch(install), pyodide.fetch()] == [None, None]
    assert Path(sys.prefix).exists() == install
    assert pyodide.archive().read_bytes() == b"python"
    assert (tmp_path / "calls").read_text() == f"pack pyodide@{pyodide.VERSION}\n"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "Node.js, is not installed"),
        ("exit 1", "could not fetch"),
        (WRITES_IT.replace("python", "other"), "not the pinned"),
    ],
)
def test_a_failure_says_what_is_left_out_and_keeps_nothing(npm, tmp_path, script, cause):
    if script:
        npm(script)
    message = pyodide.fetch()
    assert cause in message
    assert "ordinary exercise" in message
    assert not list(tmp_path.rglob("*.*"))


def test_without_it_the_site_is_built_with_an_ordinary_exercise(small_book, tmp_path):
    exercise = "````{exercise}\n:label: a\n:class: in-page\n\n```python\ntry_out(f)\n```\n````"
    source = small_book(f"# Page\n\n{exercise}")
    # Sphinx runs in a process of its own, so every Python of this build must miss the archive.
    (tmp_path / "sitecustomize.py").write_text(
        "import pathlib\nfrom linclass._site.tasks import pyodide\n"
        f"pyodide.archive = lambda: pathlib.Path({str(tmp_path / 'absent.tgz')!r})\n"
    )
    program = (
        "import sys, pathlib, linclass._site.build as b; b.build(*map(pathlib.Path, sys.argv[1:]))"
    )
    said = subprocess.check_output(
        [sys.executable, "-c", program, source, tmp_path / "out"],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PATH": str(Path(sys.executable).parent)},
        text=True,
    )
    assert "Python in the page is left out" in said
    page = BeautifulSoup((tmp_path / "out/book/page.html").read_bytes(), "html.parser")
    assert page.select(".exercise pre")[0].get_text() == "try_out(f)\n"
    assert page.select(".answerable, script[src*=task]") == []
    assert not list((tmp_path / "out").rglob("*.wasm"))
