"""Displayed maths, whole or a line at a time."""

import re
from html import escape

from linclass._site.slides.decks import SlideError
from linclass._site.slides.outputs import choose

_ALIGNED = re.compile(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}[\s.,]*", re.DOTALL)
_PIECE = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[\d.]+\w\w\])?|\\[a-zA-Z]+|\\.|[{}&]")
_BROKEN = re.compile(r"\s*\\begin\{(aligned|gathered)\}(.*\\cr\b.*)\\end\{\1\}\s*", re.DOTALL)
_INDENT = re.compile(r"^(?:\s|\\q?quad\b|\{\})*")
_SIGN = re.compile(r"\s*(?:[-+=<>]|\\(?:[lg]eq?|approx|propto|leftarrow)\b)")
_DEPTH = {r"\begin": 1, "{": 1, r"\end": -1, "}": -1}


def inline(tex: str) -> str:
    return rf'<span class="math">\({escape(tex)}\)</span>'


def displayed(tex: str, options: dict[str, str], number: str = "") -> str:
    """The options `steps` and `lines` take the formula apart, and a grid keeps it aligned."""
    if not options:
        return rf'<div class="equation"><div class="math">\[{escape(tex)}\]</div>{number}</div>'
    rows = choose(_rows(tex), options)
    kind = "row fragment" if "steps" in options else "row"
    html = "".join(f'<div class="{kind}">{_cells(row)}</div>' for row in rows)
    grid = f'<div class="rows" style="--columns: {max(map(len, rows))}">{html}</div>'
    return f'<div class="equation">{grid}{number}</div>'


def has_lines(tex: str) -> bool:
    return bool(_ALIGNED.fullmatch(tex))


def widened(tex: str) -> str:
    r"""A chapter writes \cr for a break that only a phone needs. A slide has room to undo it."""
    found = _BROKEN.fullmatch(tex)
    if not found:
        return tex
    lines = [_joined(line) for line in _split(found[2], "\\\\")]
    if len(lines) == 1:
        return "".join(_split(lines[0], "&")).strip()
    return rf"\begin{{{found[1]}}}" + r" \\ ".join(lines) + rf"\end{{{found[1]}}}"


def _joined(line: str) -> str:
    line, *pieces = (piece.strip() for piece in _split(line, r"\cr"))
    if pieces and line.startswith("&") and not _SIGN.match(line[1:]):
        line = line[1:] + " &"  # a left side that had a line to itself
    for piece in pieces:
        rest = _INDENT.sub("", "".join(_split(piece, "&")))
        if rest.startswith(r"\small"):  # the reason for the step
            line += " && " + rest.removeprefix(r"\small")
        else:
            line += (" " if _SIGN.match(rest) else r" \qquad ") + rest
    return line


def _rows(tex: str) -> list[list[str]]:
    """The lines of an `aligned`, or else the formulas that stand side by side."""
    if found := _ALIGNED.fullmatch(tex):
        return [_split(line, "&") for line in _split(found[1], "\\\\") if line.strip()]
    parts = _split(tex, r"\qquad")
    if len(parts) == 1:
        raise SlideError("This formula has only one line, so :steps: and :lines: do not apply.")
    return [["", part.strip().removesuffix(",")] for part in parts]


def _split(tex: str, separator: str) -> list[str]:
    """Only outside braces and inner environments."""
    parts, start, depth = [], 0, 0
    for piece in _PIECE.finditer(tex):
        depth += _DEPTH.get(piece[0], 0)
        if depth == 0 and piece[0].startswith(separator):
            parts.append(tex[start : piece.start()])
            start = piece.end()
    return [*parts, tex[start:]]


def _cells(row: list[str]) -> str:
    return "".join([*map(_formula, row[:2]), *map(_remark, row[2:])])


def _remark(tex: str) -> str:
    """Words after the two sides, such as the reason for a step, are set as text, which can wrap."""
    before, *pieces = re.split(r"\\text\{([^{}$\\]*)\}", tex)  # then words and maths in turn
    if before.strip() or not pieces or any(p.count("{") != p.count("}") for p in pieces):
        return _formula(tex)
    html = [
        inline(piece) if n % 2 else escape(piece) for n, piece in enumerate(pieces) if piece.strip()
    ]
    return f'<div class="reason">{"".join(html).rstrip(",.")}</div>'


def _formula(tex: str) -> str:
    # The empty group gives a leading = the space that it has after a left-hand side.
    formula = inline(r"\displaystyle {}" + tex) if tex.strip() else ""
    return f"<div>{formula}</div>"
