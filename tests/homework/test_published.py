"""What students can get is in step with the masters, and holds none of their secrets."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from linclass._tooling.wheel import make_wheel
from linclass.homework.authoring.master import read_master

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("homework/hw*.ipynb")))
def test_the_sites_copy_is_the_masters_and_gives_nothing_away(name, leaks):
    master, copy = ROOT / "homework" / name, ROOT / "book" / "homework" / name
    read = read_master(master)
    published = nbformat.read(copy, as_version=4)
    assert published == read.student, "Run `make homework`."
    assert leaks(name, copy.read_bytes()) == []
    assert len(leaks(name, master.read_bytes())) >= 2 * len(read.coded) + len(read.written)


def test_no_wheel_holds_a_secret_and_ours_hold_what_pips_does(tmp_path, leaks):
    clutter = shutil.ignore_patterns(".*", "_build", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, tmp_path / "clone", ignore=clutter)
    options = ["-q", "--no-deps", "--no-index", "--no-build-isolation", "-w", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "wheel", *options, tmp_path / "clone"], check=True)
    contents = []
    for wheel in [next(tmp_path.glob("*.whl")), *map(io.BytesIO, [make_wheel(ROOT), make_wheel()])]:
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            assert [leak for name in names for leak in leaks(name, archive.read(name))] == []
        contents.append({name for name in names if not name.endswith("/top_level.txt")})
    pips, sites, gradescopes = contents
    assert sites == pips
    assert gradescopes == {name for name in pips if not name.startswith("linclass/_book/")}
    assert {"linclass/_book/book/homework/hw1.ipynb", "linclass/widgets/js/kit/dom.js"} <= pips
