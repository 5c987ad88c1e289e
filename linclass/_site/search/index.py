"""What can be found: the built pages' sections, glossary entries and documented names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

# What is folded, hidden or drawn, and questions, whose wrong options would read as facts.
LEFT_OUT = (
    "details, .dropdown, .toggle, .solution, .tag_hide-cell, [hidden], .visually-hidden,"
    " .practice, .check, .cell_output, div.math, .toctree-wrapper, .slides-link, .headerlink,"
    " .viewcode-link, script, style, template, noscript, svg, textarea, select, button"
)
PASSAGES = "p:not(tr *), tr, pre"
# Formulas are kept between these, which no text contains. search-words.js has them too.
_OPEN, _CLOSE = "\ue000", "\ue001"
_HEADINGS = "h1, h2, h3, h4, h5, h6"
_CHAPTERS_ENDINGS = ("take-aways", "exercises", "further-reading")
_OTHER_NAMES = re.compile(r"^([A-Z]+):|Also called ([^.]+)")  # in a glossary entry

Entry = dict[str, Any]


def entries(site: Path, pages: list[str]) -> list[Entry]:
    """In the order of the book."""
    found: list[Entry] = []
    taught: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for page in pages:
        soup = BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")
        for article in soup.select("article.bd-article:has(h1)", limit=1):
            _keep_what_is_read(article)
            found += _entries(page, article)
            for address, term, place in _glossary_links(page, article):
                taught[address].append((term, place))
    return [entry | {"teaches": taught[entry["address"]]} for entry in found]


def _keep_what_is_read(article: Tag) -> None:
    for code in article.find_all("pre"):
        code.string = code.get_text()  # its spans are most of a page, and slow every selector
    for paragraph in article.select("p:has(+ div.math)"):
        paragraph.append(" …")  # its sentence goes on in the equation
    for paragraph in article.select("div.math + p"):
        if paragraph.get_text()[:1].islower():
            paragraph.insert(0, "… ")
    for element in article.select(LEFT_OUT):
        element.extract()
    for formula in article.select("span.math"):
        formula.string = _OPEN + formula.get_text()[2:-2] + _CLOSE


def _entries(page: str, article: Tag) -> Iterator[Entry]:
    headings = article.select(f"section > :is({_HEADINGS}), .glossary > dt[id], dt.sig[id]")
    # By id(), because two tags with the same content are equal.
    passages: dict[int, list[Tag]] = {id(_body(heading)): [] for heading in headings}
    for passage in article.select(PASSAGES):
        owners = (passages[id(each)] for each in passage.parents if id(each) in passages)
        next(owners, []).append(passage)
    for heading in headings:
        own, kind = passages[id(_body(heading))], _kind(heading)
        code = [each for each in own if each.name == "pre"] + [heading] * (kind == "name")
        anchor = heading.get("id") or _body(heading)["id"]
        prose = [_text(each) for each in own if _is_prose(each)]
        if kind == "term":  # or "perceptron" would find every term that is taught in its chapter
            prose = [text.partition(" See ")[0] for text in prose]
        yield {
            "address": f"{page}.html#{anchor}",
            "kind": kind,
            "page": _text(headings[0]),
            "title": anchor if kind == "name" else _text(heading),
            "passages": prose,
            "code": " ".join(sorted(set(re.findall(r"\w+", " ".join(map(_text, code)))))),
        }


def _body(heading: Tag) -> Tag:
    if heading.name == "dt":
        return heading.find_next_siblings("dd")[0]
    return heading.find_parents("section", limit=1)[0]


def _kind(heading: Tag) -> str:
    if heading.name == "dt":
        return "name" if "sig" in heading.get_attribute_list("class") else "term"
    sections = heading.find_parents("section")
    if not sections[-1].select_one(":scope > h1 > .section-number"):
        return "other"
    return "ending" if any(each.get("id") in _CHAPTERS_ENDINGS for each in sections) else "lesson"


def _is_prose(passage: Tag) -> bool:
    return passage.name != "pre" and not passage.find_parent("thead") and bool(_text(passage))


def _text(element: Tag) -> str:
    if element.name == "tr":
        return " · ".join(filter(None, map(_text, element.select("td, th"))))
    return " ".join(element.get_text().split())


def _glossary_links(page: str, article: Tag) -> Iterator[tuple[str, str, int]]:
    """The address of each section that an entry links to, a name of it, and the link's place."""
    for term in article.select(".glossary > dt"):
        names = [_text(term)]
        for found in _OTHER_NAMES.findall(_text(_body(term))):
            names += "".join(found).split(" or ")
        for place, link in enumerate(_body(term).select("a.internal[href]")):
            address = posixpath.normpath(f"{page}/../{link['href']}")
            yield from ((address, name, place) for name in names)
