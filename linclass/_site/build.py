"""Building the book's website."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from linclass._site import execute
from linclass._tooling.installation import CommandError, copy_book, require_extra


def build(source: Path, out: Path) -> None:
    """Execute every notebook and write the site to `out`. Any warning is a failure."""
    require_extra("book")
    out.mkdir(parents=True, exist_ok=True)
    if not os.access(out, os.W_OK):  # better now than after the build
        raise CommandError(f"Cannot write in {out}. Choose another folder with --out.")
    # In a fresh copy each time: Sphinx would skip a chapter whose text is unchanged,
    # though the package under it has changed.
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        copy_book(source, copy)
        print("Running every chapter and building the site. This takes a few minutes.", flush=True)
        # Jupyter Book would run the notebooks one at a time, so we run them for it.
        config = (copy / "_config.yml").read_text(encoding="utf-8")
        config = config.replace("execute_notebooks: force", 'execute_notebooks: "off"')
        (copy / "_config.yml").write_text(config, encoding="utf-8")
        try:
            execute.execute(sorted(copy.glob("book/*.ipynb")))
        except execute.NotebookError as error:
            raise CommandError(f"The build failed. {error}") from error
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
        command += [scratch, "--warningiserror", "--keep-going", "--quiet"]
        environment = os.environ | {"PYTHONUTF8": "1"}  # which Windows lacks, and Sphinx needs
        if subprocess.run(command, stdout=subprocess.DEVNULL, env=environment).returncode != 0:
            raise CommandError("The build failed. The warning or error above says where.")
        built = copy / "_build" / "html"
        if (out / ".buildinfo").exists():  # an earlier site, whose withdrawn pages must go
            for made in ["book", "_sources", "_downloads", "_images"]:
                shutil.rmtree(out / made, ignore_errors=True)
        shutil.copytree(built, out, copy_function=shutil.copyfile, dirs_exist_ok=True)
