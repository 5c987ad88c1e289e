"""A variant's Markdown as HTML that fits a phone."""

import re

from linclass._tooling.typesetting import markdown_parser

_PARSER = markdown_parser()
_FORMULA = re.compile(r'<span class="math inline">\\\((.*?)\\\)</span>([,.;:?)]*)', re.DOTALL)
_TOKEN = re.compile(r"\\(?:left|right|begin|end)\b|\\approx\b|\\.| [-+] |.", re.DOTALL)
_OPENS, _CLOSES = {"{", "(", r"\left", r"\begin"}, {"}", ")", r"\right", r"\end"}
_BREAKS = {"=", r"\approx", " + ", " - "}
_SHORT = 24  # characters of TeX, which are never worth breaking


def as_html(markdown: str) -> str:
    html = _PARSER.render(markdown).replace("<th>", '<th scope="col">')
    html = html.replace("<table>", '<div class="lq-table"><table>')
    return _FORMULA.sub(_breakable, html.replace("</table>", "</table></div>"))


def as_inline_html(markdown: str) -> str:
    return _FORMULA.sub(_breakable, _PARSER.renderInline(markdown))


def _breakable(found: re.Match[str]) -> str:
    """MathJax never breaks a formula over lines, so a long one is set as several."""
    *pieces, last = (rf'<span class="math">\({piece}\)</span>' for piece in _pieces(found[1]))
    return "<wbr>".join([*pieces, f'<span class="lq-together">{last}{found[2]}</span>'])


def _pieces(tex: str) -> list[str]:
    """Cut before the signs that are outside every bracket. An empty group keeps their spacing."""
    pieces, depth = [""], 0
    for token in _TOKEN.findall(tex):
        if token in _BREAKS and depth == 0 and len(tex) > _SHORT and len(pieces[-1]) > 8:
            pieces.append("{}")
        depth += (token in _OPENS) - (token in _CLOSES)
        pieces[-1] += token
    return pieces
