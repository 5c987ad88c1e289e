"""The addresses in _config.yml give launch buttons, and notebooks that install the package."""

import importlib.metadata
import importlib.util
import io
import re
import zipfile

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from linclass._site import branch, build
from linclass._tooling.address import Address, address_for, read_address
from linclass._tooling.install_cell import with_install_cell
from linclass._tooling.installation import CommandError

VERSION = importlib.metadata.version("linclass")
WHEEL = f"install/linclass-{VERSION}-py3-none-any.whl"
SITE, REPOSITORY = "https://example.org/nlp/", "https://github.com/ada/course"


def test_both_addresses_reach_the_buttons_the_command_and_the_download(small_book, tmp_path):
    page = "# Page\n\n`https://COURSE-SITE/install/WHEEL` {download}`Take it <page.ipynb>`"
    source = small_book(page, site=f"{SITE}index.html", repository=f"{REPOSITORY}.git")
    build.build(source, site := tmp_path / "site")
    html = (site / "book/page.html").read_text("utf-8")
    assert "mybinder.org/v2/gh/ada/course/notebooks?urlpath=lab/tree/00_start_here.ipynb" in html
    assert "colab.research.google.com/github/ada/course/blob/notebooks/00_start_here.ipynb" in html
    assert SITE + WHEEL in html
    assert html.count('href="../notebooks/00_start_here.ipynb"') == 2
    assert "find_spec" not in html
    assert list(site.rglob("*.ipynb")) == [site / "notebooks/00_start_here.ipynb"]
    cell = nbformat.read(site / "notebooks/00_start_here.ipynb", 4).cells[1]
    assert f'--requirement "{SITE}install/linclass.txt"' in cell.source
    assert (site / "install/linclass.txt").read_text() == f"linclass @ {SITE}{WHEEL}\n"
    with zipfile.ZipFile(site / WHEEL) as wheel:  # the book as it was written, and not as it ran
        inside = wheel.read("linclass/_book/book/page.ipynb")
    assert inside == (source / "book/page.ipynb").read_bytes()


def test_the_branch_has_what_the_buttons_open(small_book):
    files = branch.branch_files(small_book(repository=REPOSITORY))
    cell = nbformat.read(io.BytesIO(files["00_start_here.ipynb"]), 4).cells[1]
    assert f'"linclass@git+{REPOSITORY}@main"' in cell.source
    assert files[".binder/requirements.txt"].decode() == f"linclass[lab] @ git+{REPOSITORY}@main\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.org", "https://example.org/"),
        (" https://example.org/nlp ", SITE),
        ("https://example.org/nlp/book/welcome.html", SITE),
        ("http://localhost:8000/~ada/my course/", "http://localhost:8000/~ada/my%20course/"),
        ('https://example.org/$(x)"`{y}', "https://example.org/%24%28x%29%22%60%7By%7D/"),
    ],
)
def test_a_sites_address_is_read_as_people_type_it_and_stays_text(small_book, typed, meant):
    assert read_address(small_book(site=typed)).site == meant


@pytest.mark.parametrize(
    "setting",
    [
        {"repository": "github.com/ada/course"},
        {"repository": "https://github.com/ada/a;b"},
        {"site": "example.org/nlp"},
        {"site": "https://example.org/?page=1"},
    ],
)
def test_what_is_no_address_is_refused(small_book, setting):
    with pytest.raises(CommandError, match="Write it as https://"):
        read_address(small_book(**setting))


def test_a_master_takes_the_address_of_the_clone_that_holds_it(small_book):
    assert address_for(small_book(site=SITE) / "homework/hw1.ipynb").site == SITE


@pytest.fixture
def run_cell(monkeypatch):
    """A function that runs the install cell beside this version, and returns what pip was asked."""

    def run(address, installed, pip_brings=None):
        state, asked = {"version": installed}, []

        class Shell:
            def run_line_magic(self, name, line):
                asked.append(f"{name} {line}")
                state["version"] = pip_brings

        (cell,) = with_install_cell(nbformat.v4.new_notebook(), address).cells
        code = TransformerManager().transform_cell(cell.source)
        with monkeypatch.context() as patch:
            patch.setattr(importlib.util, "find_spec", lambda name: state["version"])
            patch.setattr(importlib.metadata, "version", lambda name: state["version"])
            exec(code, {"get_ipython": Shell})
        return asked

    return run


@pytest.mark.parametrize("installed", [VERSION, "0.10.0", "1.0.0"])
def test_the_cell_leaves_a_package_that_is_new_enough_alone(run_cell, installed):
    assert run_cell(Address(SITE), installed) == []


def test_the_cell_installs_from_the_site_before_the_repository(run_cell):
    (asked,) = run_cell(Address(SITE, REPOSITORY), None, pip_brings=VERSION)
    assert asked == f'pip install --quiet --requirement "{SITE}install/linclass.txt"'


@pytest.mark.parametrize(
    ("address", "installed", "message"),
    [
        (Address(), None, "not installed. On the course's website"),
        (Address(SITE), None, "not installed. The message from pip"),
        (Address(), "0.1.0", "you have 0.1.0. On the course's website"),
        (Address(SITE), "0.1.0", f'%pip install --upgrade --requirement "{SITE}'),
    ],
)
def test_the_cell_says_what_to_do(run_cell, address, installed, message):
    with pytest.raises(ImportError, match=re.escape(message)):
        run_cell(address, installed)
