"""A Sphinx extension for the questions that mark themselves, and the reader's progress in them."""

from pathlib import Path
from typing import Any

_PARTS = [
    "linclass._site.questions.progress",
    "linclass._site.questions.checks",
    "linclass._quiz.practice",  # which reads the bank, and so cannot live here
]


def setup(app: Any) -> dict[str, bool]:
    for name in _PARTS:
        app.setup_extension(name)
    app.connect("config-inited", _add_static_files)
    app.add_css_file("linclass-questions.css")
    app.add_js_file("linclass-elements.js", priority=400)
    return {"parallel_read_safe": True}


def _add_static_files(app: Any, config: Any) -> None:
    config.html_static_path = [*config.html_static_path, str(Path(__file__).with_name("static"))]
