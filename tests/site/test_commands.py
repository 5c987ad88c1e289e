"""The `linclass` command. The book that it builds here is one small page."""

import re
import socket
import subprocess
import sys
import threading
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from pypdf import PdfWriter

from linclass._site import serving
from linclass._site.pdf import printing
from linclass._tooling import installation
from linclass._tooling.outputs import write_files
from linclass.cli import main


@pytest.fixture
def build(small_book, tmp_path, monkeypatch):
    def build_page(markdown, code, out="out"):
        monkeypatch.setattr(installation, "SOURCE", small_book(markdown, code))
        main(["book", "--no-serve", "--out", str(tmp_path / out)])

    return build_page


def test_the_site_shows_results_computed_by_the_build(build, tmp_path):
    build("# Page", "print(1234 * 5678)")
    page = (tmp_path / "out/book/page.html").read_text(encoding="utf-8")
    assert "7006652" in page
    assert not re.search("mybinder|colab|github.com/executablebooks", page)  # it has no address
    assert "7006652" not in (tmp_path / "source/book/page.ipynb").read_text(encoding="utf-8")
    assert not (tmp_path / "source" / "_build").exists()


@pytest.mark.parametrize(
    ("markdown", "code", "cause"),
    [("# Page", "1 / 0", "ZeroDivisionError"), ("# Page\n\n{eq}`absent`", "pass", "absent")],
)
def test_a_crashing_cell_or_a_warning_fails_the_build(
    build, tmp_path, capfd, markdown, code, cause
):
    with pytest.raises(SystemExit, match="The build failed"):
        build(markdown, code)
    assert cause in capfd.readouterr().err
    assert not (tmp_path / "out/book/page.html").exists()


def test_an_output_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"^linclass: .*file"):
        main(["book", "--no-serve", "--out", str(tmp_path / "file" / "site")])


def test_a_port_out_of_range_is_refused_before_the_build(capsys):
    with pytest.raises(SystemExit):
        main(["book", "--port", "80000"])
    assert "0 to 65535" in capsys.readouterr().err


def test_the_site_is_served_to_this_computer_alone(tmp_path):
    (tmp_path / "index.html").write_text("hello")
    with serving.listen(tmp_path, 0) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.server_port}") as page:
            assert page.read() == b"hello"
        assert server.server_address[0] == "127.0.0.1"


def test_a_busy_port_is_an_error_only_if_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(installation.CommandError, match=f"Cannot serve on port {port}"):
            serving.listen(tmp_path, port)
        monkeypatch.setattr(serving, "_USUAL_PORT", port)
        with serving.listen(tmp_path, None) as server:
            assert server.server_port != port


def test_a_busy_port_is_reported_before_anything_is_built(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with pytest.raises(SystemExit, match=f"^linclass: Cannot serve on port {port}"):
            main(["book", "--port", port, "--out", str(tmp_path / "site")])
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("flags", ["--help", "--version", "homework grade --help"])
def test_help_waits_for_no_heavy_library(flags):
    command = [sys.executable, "-X", "importtime", "-m", "linclass", *flags.split()]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "linclass" in run.stdout
    assert "argparse" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "IPython", "nbformat", "otter"}


def test_a_second_run_restores_what_is_missing_and_keeps_what_was_changed(tmp_path, capsys):
    main(["notebooks", str(tmp_path)])
    changed, deleted = tmp_path / "homework/hw1.ipynb", tmp_path / "04_perceptron.ipynb"
    original = deleted.read_bytes()
    changed.write_text("my answers")
    deleted.unlink()
    capsys.readouterr()
    main(["notebooks", str(tmp_path)])
    assert changed.read_text() == "my answers"
    assert deleted.read_bytes() == original
    said = capsys.readouterr().out
    assert said.startswith("Wrote 1 notebook to")
    assert re.findall(r"\w+\.ipynb", said) == ["hw1.ipynb", "00_start_here.ipynb"]


def test_notebooks_in_a_folder_that_cannot_be_made_get_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"^linclass: Cannot use .*file.*\.$"):
        main(["notebooks", str(tmp_path / "file" / "work")])


def test_building_twice_into_the_clone_withdraws_only_its_own_pages(build, tmp_path):
    clone = tmp_path / "source"
    (clone / "book").mkdir(parents=True)
    (clone / "book/notes.txt").write_text("mine")
    write_files(clone, {"book/withdrawn.html": b""}, withdraw=True)
    for _ in range(2):
        build("# Page", "pass", out="source")
    left = sorted(path.name for path in (clone / "book").iterdir())
    assert left == ["_static", "notes.txt", "page.html", "page.ipynb", "references.bib"]
    with zipfile.ZipFile(next(clone.glob("install/*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith("page.html")]


def test_another_site_in_the_way_is_found_before_the_build(build, tmp_path):
    (tmp_path / "out").mkdir()
    for name in ["index.html", ".buildinfo"]:
        (tmp_path / "out" / name).write_text("mine")
    with pytest.raises(SystemExit, match=r"would overwrite .*index\.html"):
        build("# Page", "1 / 0")
    with pytest.raises(SystemExit, match="holds the book's sources"):
        build("# Page", "1 / 0", out="source/book/site")


def test_a_site_from_before_the_record_is_built_over(build, tmp_path):
    for name in [".buildinfo", "index.html", "book/page.html", "_static/book.css", "book/mine.pdf"]:
        (tmp_path / "out" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "out" / name).write_text("old")
    build("# Page", "pass")
    assert "<h1>Page" in (tmp_path / "out/book/page.html").read_text("utf-8")
    assert (tmp_path / "out/book/mine.pdf").read_text() == "old"


def test_somebody_elses_pdf_is_found_before_the_build(monkeypatch, tmp_path):
    monkeypatch.setattr(printing, "require_browser", lambda: None)
    PdfWriter().write(pdf := tmp_path / "thesis.pdf")
    with pytest.raises(SystemExit, match=r"would overwrite .*thesis\.pdf"):
        main(["book", "--no-serve", "--out", str(tmp_path / "out"), "--pdf", str(pdf)])


@pytest.mark.parametrize(
    "line",
    ["book --no", "--vers", "homework grade m s --o x", "homework grade m s --out x --jobs 0.5"],
)
def test_an_abbreviated_flag_or_half_a_job_is_refused(line):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())


def test_a_missing_browser_is_found_before_the_build(monkeypatch, tmp_path):
    monkeypatch.setattr("shutil.which", lambda name: str(tmp_path / name))
    with pytest.raises(SystemExit, match="needs Chromium or Chrome"):
        main(["book", "--no-serve", "--out", str(tmp_path / "out"), "--pdf", "book.pdf"])
    assert not (tmp_path / "out").exists()
