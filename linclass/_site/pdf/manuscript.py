"""The built site as one HTML page, with a title, a table of contents, and answers at the back."""

import json
import posixpath
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml
from bs4 import BeautifulSoup, Tag

from linclass._tooling.placeholder import PLACEHOLDER

_FOR_THE_SCREEN = (
    ".headerlink, a:has(> .viewcode-link), .tag_hide-input > details, summary, .toctree-wrapper,"
    " .slides-link, .screen-only"
)
_SETTINGS = ["_config.yml", "_toc.yml"]
_NUMBER = "<span class='page-number'>000</span>"  # as wide as the one that printing will fill in
_PAGE = """<!doctype html>
<html lang="en" data-theme="light"><head><meta charset="utf-8"><title>{title}</title>
<link rel="stylesheet" href="{site}/_static/pygments.css"><style>{style}</style>
<script>MathJax = {{ options: {{ processHtmlClass: "math" }} }}</script>
<script defer src="{site}/_static/mathjax/tex-chtml.js"></script></head><body>
<header id="cover"><img src="{site}/_static/logo.svg" alt="">
<p class="title">{title}</p><p class="subtitle">From bags of words to logistic regression</p>
<p>{author}</p>
<p class="about">This is the printed edition of a book of Jupyter notebooks. Each framed figure is a
still of one that you can work on the website or in the notebook, where you will also find the code
that imports and draws, and the homework's checks. The homework's results appear when you run it.
The answers and solutions to the chapters' questions are at the back.</p>
</header>
<nav id="contents"><h1>Contents</h1>{contents}</nav>{pages}</body></html>
"""


@dataclass
class _Page:
    part: str
    name: str
    article: Tag

    @property
    def heading(self) -> Tag:
        return self.article.select("h1")[0]


def manuscript(source: Path, site: Path) -> str:
    """From the folder of _config.yml and _toc.yml, and the site that was built from it."""
    config, toc = (yaml.safe_load((source / name).read_bytes()) for name in _SETTINGS)
    pages = [_read(site.resolve(), part, name) for part, name in _listed(toc)]
    pages[0].heading.string = "Welcome"  # the cover has the title
    pages.append(_Page(pages[-1].part, "answers", _move_answers(pages)))
    style = Path(__file__).with_name("print.css").read_text("utf-8")
    for number, page in enumerate(pages):
        # Chromium cannot copy a heading into the margin, so each part gets a kind of page.
        page.article["style"] = f"page: part{number}"
        running = json.dumps(page.heading.get_text(), ensure_ascii=False).replace("<", r"\3c ")
        style += f"@page part{number} {{ @top-right {{ content: {running} }} }}"
    return _PAGE.format(
        title=escape(config["title"]),
        author=escape(config["author"]),
        site=site.resolve().as_uri(),
        style=style,
        contents="".join(_contents(pages)),
        pages="".join(str(page.article) for page in pages),
    )


def _listed(toc: dict[str, Any]) -> list[tuple[str, str]]:
    return [("", toc["root"])] + [
        (part["caption"], entry["file"])
        for part in toc["parts"]
        for chapter in part["chapters"]
        for entry in [chapter, *chapter.get("sections", [])]
    ]


def _read(site: Path, part: str, name: str) -> _Page:
    """A page's article, with ids and links that will still work among the other pages'."""
    path = site / f"{name}.html"
    article = BeautifulSoup(path.read_bytes(), "html.parser").select("article.bd-article")[0]
    for element in article.select(_FOR_THE_SCREEN):
        element.extract()
    for paragraph in article.select("p"):
        if paragraph.get_text() == PLACEHOLDER.strip("_"):
            paragraph.extract()
    for folded in article.select("details"):
        folded.name = "div"
    for element in article.select("[id]"):
        element["id"] = _anchor(name, str(element["id"]))
    article["id"] = _anchor(name, "")
    for image in article.select("img"):
        image["src"] = (path.parent / str(image["src"])).resolve().as_uri()
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.scheme:
            continue
        if url.path.endswith(".html") or not url.path:
            target = posixpath.normpath(f"{name}/../{url.path}") if url.path else name
            link["href"] = "#" + _anchor(target.removesuffix(".html"), url.fragment)
        else:
            link.unwrap()  # a download
    return _Page(part, name, article)


def _anchor(page: str, fragment: str) -> str:
    return f"{page}--{fragment}".replace("/", "-")


def _move_answers(pages: list[_Page]) -> Tag:
    """Paper does not fold, so an answer must be on another page than its question."""
    back = _tag("<article><h1 id='answers'>Answers and solutions</h1></article>")
    for page in pages:
        checks, solutions = page.article.select(".check"), page.article.select(".solution")
        if not (checks or solutions):
            continue
        chapter, title = page.heading.get_text().split(". ", 1)
        back.append(_tag(f"<h2>Chapter {chapter}: {escape(title)}</h2>"))
        for number, check in enumerate(checks, 1):
            answer = check.select(".sd-dropdown")[0]
            answer.attrs = {"class": "admonition solution", "id": f"answer-{chapter}-{number}"}
            answer.insert(0, _tag(f"<p class='admonition-title'>Answer {chapter}.{number}</p>"))
            check.select(".admonition-title")[0].append(f" {chapter}.{number}")
            _send_back(check, "Answer", answer, back)
        for exercise, solution in zip(page.article.select(".exercise"), solutions, strict=True):
            code = solution.find_next_sibling()
            if code and "tag_hide-cell" in code.get_attribute_list("class"):
                solution.append(code)
            _send_back(exercise, "Solution", solution, back)
    return back


def _send_back(question: Tag, kind: str, answer: Tag, back: Tag) -> None:
    back.append(answer)
    pointer = f"<a class='pointer' href='#{answer['id']}'>{kind} on page {_NUMBER}</a>"
    question.select(".admonition-title")[0].append(_tag(pointer))


def _contents(pages: list[_Page]) -> list[str]:
    lines, part = [], ""
    for page in pages:
        if page.part != part:
            part = page.part
            lines.append(f"<p class='part'>{escape(part)}</p>")
        for heading in page.article.select("h1, h2:has(.section-number)"):
            target = heading.get("id") or heading.find_parents(id=True)[0]["id"]
            words = f"<span>{escape(heading.get_text())}</span>"
            lines.append(f"<a class='{heading.name}' href='#{target}'>{words}{_NUMBER}</a>")
    return lines


def _tag(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser").select("*")[0]
