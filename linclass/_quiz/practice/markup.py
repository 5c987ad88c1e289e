"""A variant's Markdown as HTML, in the form that the site's style sheets fit to a phone."""

import re

from linclass._tooling.typesetting import markdown_parser

_PARSER = markdown_parser()
_MATH_AND_STOP = re.compile(r'<span class="math inline">[^<]*</span>[,.;:?)]')


def as_html(markdown: str) -> str:
    html = _PARSER.render(markdown).replace("<th>", '<th scope="col">')
    html = html.replace("<table>", '<div class="lq-table pst-scrollable-table-container"><table>')
    return _with_stops_kept(html.replace("</table>", "</table></div>"))


def as_inline_html(markdown: str) -> str:
    return _with_stops_kept(_PARSER.renderInline(markdown))


def _with_stops_kept(html: str) -> str:
    """A line must not begin with the comma or the full stop that follows a formula."""
    return _MATH_AND_STOP.sub(r'<span class="math-and-stop">\g<0></span>', html)
