"""A Sphinx extension that gives those exercises an editor, and the site Pyodide, if we have it."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

from docutils import nodes

from linclass._site.tasks import pyodide
from linclass.exercises import _snippets

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_FOLDER = f"_static/python-{pyodide.VERSION}"  # so no browser mixes two versions from its cache
_STORED_SNIPPETS = """\
import json, pathlib

def load():
    return json.loads(pathlib.Path(__file__).with_name("snippets.json").read_bytes())
"""


def setup(app: Any) -> dict[str, bool]:
    if pyodide.archive().exists():
        app.connect("config-inited", _add_static_files)
        app.connect("doctree-read", _count_towards_progress, priority=400)
        app.connect("html-page-context", _add_scripts)
        app.connect("build-finished", _write_python)
    return {"parallel_read_safe": True}


def package_for_the_page() -> dict[str, bytes]:
    """The parts of linclass that need only the standard library, as they are, and their data."""
    paths = [_PACKAGE / "textbook.py", *sorted(_PACKAGE.glob("exercises/**/*.py"))]
    snippets = json.dumps(_snippets.load(), separators=(",", ":"))
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in paths} | {
        "linclass/__init__.py": b"",
        "linclass/exercises/_snippets.py": _STORED_SNIPPETS.encode(),
        "linclass/exercises/snippets.json": snippets.encode(),
        "runner.py": (_HERE / "runner.py").read_bytes(),
    }


def _tasks(tree: Any) -> list[Any]:
    return [node for node in tree.findall(nodes.Element) if "in-page" in node["classes"]]


def _add_static_files(app: Any, config: Any) -> None:
    config.html_static_path.append(str(_HERE / "static"))


def _count_towards_progress(app: Any, tree: Any) -> None:
    for task in _tasks(tree):
        task["classes"].append("answerable")


def _add_scripts(app: Any, page: str, template: str, context: Any, tree: Any) -> None:
    if tree and _tasks(tree):
        app.add_css_file("tasks.css")
        app.add_js_file("task-editor.js", defer="defer")
        where = {"data-python": context["pathto"](f"{_FOLDER}/", 1)}
        app.add_js_file("task-python.js", defer="defer", **where)
        app.add_js_file("tasks.js", defer="defer")


def _write_python(app: Any, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as package:
        for name, content in package_for_the_page().items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no date
    folder = Path(app.outdir, _FOLDER)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (pyodide.files() | {"linclass.zip": packed.getvalue()}).items():
        (folder / name).write_bytes(content)
