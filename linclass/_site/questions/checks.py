"""Marks the options and the reasons of a "Check yourself" box, for its script to find.

An option is a paragraph that begins **(a)**. Its reason is in the box's dropdown, and begins
**(a) is right.** or **(a) is wrong.** A box with no such reason is left as it is.
"""

import hashlib
import re
from typing import Any

from docutils import nodes
from sphinx.util import logging

_OPTION = re.compile(r"\((?P<letter>[a-z])\)")
_REASON = re.compile(r"\((?P<letter>[a-z])\) is (?P<verdict>right|wrong)[.:,]?")

Part = tuple[re.Match[str], list[nodes.Element]]  # its opening words, and all its paragraphs


def setup(app: Any) -> dict[str, bool]:
    app.connect("doctree-read", _mark_the_boxes, priority=450)
    return {"parallel_read_safe": True}


def _mark_the_boxes(app: Any, tree: Any) -> None:
    for box in list(tree.findall(nodes.admonition)):
        folds = [child for child in box if child.get("design_component") == "dropdown"]
        if "check" not in box["classes"] or not folds:
            continue
        fold = folds[0]
        asked = box[1 : box.index(fold)]
        options, reasons = _parts(asked, _OPTION), _parts(fold.children, _REASON)
        if not reasons:
            continue
        if fault := _fault(options, reasons):
            words = " ".join(asked[0].astext().split()[:8]) if asked else ""
            message = f'The "Check yourself" box that begins "{words}" {fault}'
            logging.getLogger(__name__).warning(message, location=box)
            continue
        for opening, paragraphs in options:
            _wrap(paragraphs, ["lq-option", f"lq-option-{opening['letter']}"])
        for opening, paragraphs in reasons:
            _wrap(paragraphs, [f"lq-reason-{opening['letter']}", f"lq-is-{opening['verdict']}"])
        box["classes"].append("answerable")
        box["ids"].append(_new_id(tree, box[1 : box.index(fold)]))


def _parts(children: list[nodes.Element], opening: re.Pattern[str]) -> list[Part]:
    parts: list[Part] = []
    for child in children:
        if found := opening.fullmatch(_bold_start(child)):
            parts.append((found, []))
        if parts:
            parts[-1][1].append(child)
    return parts


def _bold_start(node: nodes.Element) -> str:
    first = next((child for child in node.children if child.astext()), None)
    is_bold = isinstance(node, nodes.paragraph) and isinstance(first, nodes.strong)
    return first.astext() if first and is_bold else ""


def _fault(options: list[Part], reasons: list[Part]) -> str:
    offered, explained = ([found["letter"] for found, _ in each] for each in [options, reasons])
    right = [found["letter"] for found, _ in reasons if found["verdict"] == "right"]
    if len(offered) < 2:
        return "needs two options or more, each a paragraph that begins as **(a)** does."
    for letter in offered + explained:
        if offered.count(letter) > 1:
            return f"has more than one option ({letter})."
        if letter not in offered:
            return f"has a reason for ({letter}), but no such option."
        if explained.count(letter) != 1:
            return (
                f"needs one reason for ({letter}), and has {explained.count(letter)}. Begin it "
                f"with **({letter}) is right.** or **({letter}) is wrong.**"
            )
    if len(right) != 1:
        return f"needs one right option, and has {len(right)}."
    return ""


def _wrap(paragraphs: list[nodes.Element], classes: list[str]) -> None:
    parent = paragraphs[0].parent
    start = parent.index(paragraphs[0])
    # With is_div it lacks the class `container`, which the theme would pad.
    wrapper = nodes.container("", *paragraphs, classes=classes, is_div=True)
    parent[start : start + len(paragraphs)] = [wrapper]


def _new_id(tree: Any, asked: list[nodes.Element]) -> str:
    """From its words, so that a reader's progress follows a box that is moved."""
    words = " ".join(" ".join(node.astext() for node in asked).split())
    name = f"check-{hashlib.sha256(words.encode()).hexdigest()[:8]}"
    while any(name in box["ids"] for box in tree.findall(nodes.admonition)):
        name += "-again"
    return name
