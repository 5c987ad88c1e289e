"""Building the book's website, and serving it to this computer alone."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

from linclass import _notebooks

SOURCE = Path(__file__).parent.parent
_USUAL_PORT = 8000


class SiteError(Exception):
    """The site could not be built or served."""


def build(source: Path, out: Path) -> None:
    """Execute every notebook and write the site to `out`. Any warning is a failure."""
    if not (source / "_toc.yml").exists():
        raise SiteError("The chapters are not beside the package. Run `make book` in a clone.")
    if find_spec("jupyter_book") is None:
        raise SiteError(f'Building needs Jupyter Book. Run: pip install -e "{source}[book]"')
    out.mkdir(parents=True, exist_ok=True)
    print("Running every chapter and building the site. This takes a few minutes.", flush=True)
    # In a fresh copy each time: Sphinx would skip a chapter whose text is unchanged,
    # though the package under it has changed.
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        shutil.copytree(source / "book", copy / "book", ignore=shutil.ignore_patterns(".*"))
        shutil.copy(source / "_toc.yml", copy)
        # Jupyter Book would run the notebooks one at a time, so we run them for it.
        config = (source / "_config.yml").read_text(encoding="utf-8")
        config = config.replace("execute_notebooks: force", 'execute_notebooks: "off"')
        (copy / "_config.yml").write_text(config, encoding="utf-8")
        try:
            _notebooks.execute(sorted(copy.glob("book/*.ipynb")))
        except _notebooks.NotebookError as error:
            raise SiteError(f"The build failed. {error}") from error
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
        command += [scratch, "--warningiserror", "--keep-going", "--quiet"]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode != 0:
            raise SiteError("The build failed. The warning or error above says where.")
        shutil.copytree(copy / "_build" / "html", out, dirs_exist_ok=True)


def serve(folder: Path, port: int | None) -> None:
    """Serve the folder until Ctrl-C."""
    with listen(folder, port) as server, suppress(KeyboardInterrupt):
        print(f"Read it at http://localhost:{server.server_port}/ (Ctrl-C stops).", flush=True)
        server.serve_forever()


def listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """A server on the given port or, given none, on the usual one or else any that is free."""
    handler = partial(_QuietHandler, directory=str(folder))
    if port is None:
        with suppress(OSError):
            return ThreadingHTTPServer(("127.0.0.1", _USUAL_PORT), handler)
    try:
        return ThreadingHTTPServer(("127.0.0.1", port or 0), handler)
    except OSError as error:
        raise SiteError(
            f"Cannot serve on port {port} ({error.strerror}). Choose another with --port, "
            f"or open {folder / 'index.html'}."
        ) from error


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A line for every file would scroll the address off the screen."""
