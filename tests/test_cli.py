"""The `linclass` command. The book that it builds here is one small page."""

import re
import socket
import subprocess
import sys
import threading
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from linclass._site import serving
from linclass._tooling import installation
from linclass.cli import main


@pytest.fixture
def build(tmp_path, monkeypatch):
    def build_page(markdown, code):
        source = tmp_path / "source"
        (source / "book").mkdir(parents=True)
        (source / "_toc.yml").write_text("format: jb-book\nroot: book/page\n")
        (source / "_config.yml").write_text("execute:\n  execute_notebooks: force\n")
        cells = [nbformat.v4.new_markdown_cell(markdown), nbformat.v4.new_code_cell(code)]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, source / "book" / "page.ipynb")
        monkeypatch.setattr(installation, "SOURCE", source)
        main(["book", "--no-serve", "--out", str(tmp_path / "out")])

    return build_page


def test_the_site_shows_results_computed_by_the_build(build, tmp_path):
    build("# Page", "print(1234 * 5678)")
    assert "7006652" in (tmp_path / "out/book/page.html").read_text(encoding="utf-8")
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


def test_notebooks_are_written_with_the_pages_that_they_link_to(tmp_path, capsys):
    main(["notebooks", str(tmp_path / "my work")])
    assert "Wrote 16 notebooks" in capsys.readouterr().out
    notebooks = list(tmp_path.rglob("*.ipynb"))
    masters = list(installation.SOURCE.glob("homework/hw*.ipynb"))
    assert len(list(tmp_path.glob("my work/homework/hw*.ipynb"))) == len(masters) > 0
    links = [
        notebook.parent / link
        for notebook in notebooks
        for link in re.findall(r"\]\(([\w./]+\.(?:md|ipynb))", notebook.read_text("utf-8"))
    ]
    assert len(links) > 20
    assert [link for link in links if not link.exists()] == []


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
    assert re.findall(r"\w+\.ipynb", capsys.readouterr().out) == ["hw1.ipynb"]


def test_notebooks_in_a_folder_that_cannot_be_made_get_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=r"^linclass: Cannot use .*file.*\.$"):
        main(["notebooks", str(tmp_path / "file" / "work")])


def test_a_withdrawn_page_leaves_the_site_and_other_files_stay(build, tmp_path):
    out = tmp_path / "out"
    (out / "book").mkdir(parents=True)
    for name in [".buildinfo", "book/withdrawn.html", "CNAME"]:
        (out / name).touch()
    build("# Page", "pass")
    assert [path.name for path in (out / "book").iterdir()] == ["page.html"]
    assert (out / "CNAME").exists()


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
