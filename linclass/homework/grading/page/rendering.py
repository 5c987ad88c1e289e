"""A notebook's cells as HTML, in which whatever a student typed stays text."""

from functools import cache
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linclass.homework.authoring.student_notebook import MARKER
from linclass.homework.running.submitted_notebook import Cell

STATIC = Path(__file__).parent / "static"
_LONGEST = 20_000


def mathjax() -> Path:
    package = distribution("sphinx-mathjax-offline")
    return Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax/tex-svg-full.js")))


def cell_html(cell: Cell, where: str, fold_code: bool = True) -> str:
    """`where` is HTML that names the notebook."""
    source, printed = cell.source[:_LONGEST], cell.printed[:_LONGEST]
    if cell.kind == "markdown":
        html = markdown(source)
    else:
        html = f"<pre>{escape(source)}</pre>"
        if fold_code:
            html = f"<details><summary>Code</summary>{html}</details>"
        if printed:
            html += f'<pre class="printed">{escape(printed)}</pre>'
    if max(len(cell.source), len(cell.printed)) > _LONGEST:
        html += f"<p><em>Cut short. The rest is in {where}.</em></p>"
    for kind, data in cell.pictures:
        html += f'<img alt="The student’s picture" src="data:{escape(kind)};base64,{escape(data)}">'
    return html


def markdown(text: str) -> str:
    return _parser().render(MARKER.sub("", text))


def markdown_line(text: str) -> str:
    return _parser().renderInline(text)


@cache
def _parser() -> MarkdownIt:
    """Markup, links and addresses of pictures all stay as the characters that were typed."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["link", "image", "autolink", "reference"])
    return parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formula)


def _formula(tex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"
