"""A variant's Markdown as HTML, in the form that the site's style sheets fit to a phone."""

import re

from linclass._tooling.typesetting import markdown_parser

_PARSER = markdown_parser()
_MATH_AND_STOP = re.compile(r'<span class="math inline">\\\(([^<]*)\\\)</span>([,.;:?)])')
_LONG = 24  # characters of TeX, which may need more than a line


def as_html(markdown: str) -> str:
    html = _PARSER.render(markdown).replace("<th>", '<th scope="col">')
    html = html.replace("<table>", '<div class="lq-table pst-scrollable-table-container"><table>')
    return _MATH_AND_STOP.sub(_kept_together, html.replace("</table>", "</table></div>"))


def as_inline_html(markdown: str) -> str:
    return _MATH_AND_STOP.sub(_kept_together, _PARSER.renderInline(markdown))


def _kept_together(found: re.Match[str]) -> str:
    """A stop must stay beside its formula. Only inside it can it follow one that wraps."""
    tex, stop = found.groups()
    if len(tex) > _LONG:
        return rf'<span class="math inline">\({tex}\text{{{stop}}}\)</span>'
    return f'<span class="math-and-stop">{found[0]}</span>'
