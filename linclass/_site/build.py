"""Building the book's website."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from linclass._site import execute, narrow_pictures, old_settings
from linclass._site.edition.contents import listed_pages
from linclass._site.syllabus.settings import print_warnings, read_course
from linclass._site.tasks import pyodide
from linclass._tooling.address import read_address
from linclass._tooling.installation import CommandError, copy_book, require_book, require_extra
from linclass._tooling.outputs import RECORD, require_ours, write_files


def build(source: Path, out: Path) -> None:
    """Run the notebooks that need no extra, and write the site to `out`. A warning fails it."""
    require_extra("book")
    require_book(source)
    print_warnings(read_course(source))
    address = read_address(source)
    adopt = _is_unrecorded_site(source, out)
    _require_usable(source, out, adopt)
    from linclass._site.slides import building, decks  # they need the extra

    decks.read_decks(source)  # a mistake in one's syntax is better found now
    left_out = pyodide.fetch()  # `make` has done so, if npm was there when it installed
    # In a fresh copy each time: Sphinx would skip a chapter whose text is unchanged,
    # though the package under it has changed.
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch)
        copy_book(source, copy)
        (copy / "book" / narrow_pictures.FOLDER).mkdir(exist_ok=True)  # which asks for them
        print("Running the chapters and building the site. This takes a few minutes.", flush=True)
        try:
            notebooks = sorted(copy.glob("book/*.ipynb"))
            execute.execute(path for path in notebooks if not execute.extra_of(path))
        except execute.NotebookError as error:
            raise CommandError(f"The build failed. {error}") from error
        built = _run_jupyter_book(source, copy)
        paths = [path for path in built.rglob("*") if path.is_file()]
        files = {path.relative_to(built).as_posix(): path.read_bytes() for path in paths}
        write_files(out, files, withdraw=True, adopt=adopt)
    try:
        building.write_slides(source, out)
    except CommandError as error:
        advice = "The site is built, but not its slides. Mend this, and run `linclass slides`."
        raise CommandError(f"{advice}\n{error}") from error
    if left_out:
        print(left_out)
    if not address.pip_arguments:
        print("Give the site's address in _config.yml, and its notebooks will install the package.")


def _is_unrecorded_site(source: Path, out: Path) -> bool:
    """Whether version 0.1, which kept no record of its files, built this book there."""
    first_page = next(listed_pages(source))[0]
    signs = [".buildinfo", f"{first_page}.html", "_static/book.css"]
    return all((out / name).exists() for name in signs) and not (out / RECORD).exists()


def _require_usable(source: Path, out: Path, adopt: bool) -> None:
    """Better now than after minutes of building."""
    if out.resolve().is_relative_to(source.resolve() / "book"):
        raise CommandError(f"{out} holds the book's sources. Choose another folder with --out.")
    out.mkdir(parents=True, exist_ok=True)
    if not os.access(out, os.W_OK):
        raise CommandError(f"Cannot write in {out}. Choose another folder with --out.")
    if not adopt:
        require_ours(out, ["index.html", *(f"{name}.html" for name, *_ in listed_pages(source))])


def _run_jupyter_book(source: Path, copy: Path) -> Path:
    config = yaml.safe_load((copy / "_config.yml").read_bytes())
    # We have run the notebooks for it, since it would run them one at a time.
    config.setdefault("execute", {})["execute_notebooks"] = "off"
    sphinx = config.setdefault("sphinx", {}).setdefault("config", {})
    old_settings.upgrade(sphinx)
    sphinx["linclass_source"] = str(source.resolve())
    (copy / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    # With -P it imports the installed linclass, as we did, and not the current folder's.
    command = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    command += ["build", str(copy), "--warningiserror", "--keep-going", "--quiet"]
    environment = os.environ | {"PYTHONUTF8": "1"}  # which Windows lacks, and Sphinx needs
    if subprocess.run(command, stdout=subprocess.DEVNULL, env=environment).returncode != 0:
        raise CommandError("The build failed. The warning or error above says where.")
    return copy / "_build" / "html"
