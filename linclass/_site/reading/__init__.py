"""A Sphinx extension that mends the theme for a keyboard, a phone and a printer."""

from pathlib import Path
from typing import Any

_STATIC = Path(__file__).with_name("static")


def setup(app: Any) -> dict[str, bool]:
    app.connect("config-inited", _configure)
    # After the theme's files and book.css, which these overrule.
    for path in sorted(_STATIC.glob("reading/*.js")):
        app.add_js_file(f"reading/{path.name}", priority=900)
    for path in sorted(_STATIC.glob("reading/*.css")):
        app.add_css_file(f"reading/{path.name}", priority=900)
    return {"parallel_read_safe": True}


def _configure(app: Any, config: Any) -> None:
    config.html_static_path = [*config.html_static_path, str(_STATIC)]
    # MathJax makes each formula a tab stop, for its menu. A screen reader needs only the MathML.
    settings = config.mathjax3_config = config.mathjax3_config or {}
    for key in ["options", "menuOptions", "settings"]:
        settings = settings.setdefault(key, {})
    settings.setdefault("inTabOrder", False)
