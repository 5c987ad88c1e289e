"""What a deck takes from the chapters of the built site."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from linclass._site.slides.decks import SlideError, chapter_pages, near
from linclass._site.slides.formulas import widened
from linclass._site.slides.outputs import Output

# What ends the book's sentence. The dot of \right. is part of the formula.
_PUNCTUATION = re.compile(r"(?<!\\right)(?<!\\)[.,](?=\s*(?:\\end\{(?:aligned|cases)\})?$)")
_NUMBER = r"[-−+]?(?:inf|\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?%?)"


@dataclass(frozen=True)
class Equation:
    tex: str
    number: str  # such as (3.2)
    address: str  # from a deck


class Chapters:
    def __init__(self, source: Path, site: Path) -> None:
        self._pages = {n: site / f"{page}.html" for n, page in chapter_pages(source).items()}
        self._html = {n: p.read_text("utf-8") for n, p in self._pages.items() if p.exists()}
        self._article = cache(self._parse)

    def address(self, number: int) -> str:
        return f"../book/{self._pages[number].name}"

    def title(self, number: int) -> str:
        return self._article(number).select("h1")[0].get_text().removesuffix("#")

    def equation(self, label: str) -> Equation:
        chapter = self._home(label, "equation", r'id="equation-([^"]+)"')
        box = self._article(chapter).select(f'[id="equation-{label}"]')[0]
        tex = "".join(box.find_all(string=True, recursive=False)).strip()[2:-2]
        tex = tex.removeprefix(r"\begin{split}").removesuffix(r"\end{split}")  # Sphinx's own
        tex = _PUNCTUATION.sub("", widened(tex.strip()))
        number = box.select(".eqno")[0].get_text().removesuffix("#")
        return Equation(tex, number, f"{self.address(chapter)}#equation-{label}")

    def box(self, label: str) -> Tag:
        """An algorithm or a theorem, without its links."""
        chapter = self._home(label, "algorithm", r'<div class="proof [^"]*" id="([^"]+)"')
        box = BeautifulSoup(str(self._article(chapter).find(id=label)), "html.parser")
        for link in box.select("a"):
            link.unwrap()
        for part in box.select("section"):  # which reveal.js would take for a slide
            part.name = "div"
        for part in box.select("[id]"):
            del part["id"]
        return box

    def outputs(self, key: str) -> list[Output]:
        """Those of the one cell that has this piece of code, as in "3: RunningLogOdds"."""
        chapter, piece = self._split(key, "3: RunningLogOdds")
        cells = self._article(chapter).select(".cell:has(.cell_input):has(.cell_output)")
        codes = [cell.select(".cell_input pre")[0].get_text() for cell in cells]
        found = [place for place, code in enumerate(codes) if piece in _squeezed(code)]
        if not found:
            lines = [line.strip() for code in codes for line in code.splitlines()]
            known = [*lines, *re.findall(r"\w{4,}", "\n".join(codes))]
            raise SlideError(
                f"No cell of chapter {chapter} has an output and the code {piece!r}. "
                + near(piece, known)
            )
        if len(found) > 1:
            starts = ", ".join(repr(codes[place].splitlines()[0]) for place in found)
            raise SlideError(
                f"{len(found)} cells of chapter {chapter} have the code {piece!r}. "
                f"Quote more of the one that you mean. They begin: {starts}."
            )
        parts = cells[found[0]].select(".cell_output > *")
        return [_output(part, self._pages[chapter].parent) for part in parts]

    def number(self, key: str) -> str:
        """What stands for # in a chapter's printed text or table, as in "3: no smoothing: #"."""
        chapter, wanted = self._split(key, "3: no smoothing: #")
        if wanted.count("#") != 1:
            raise SlideError(f"Put one # where the number is printed. {wanted!r} has not one.")
        pattern = re.escape(wanted).replace(r"\#", f"({_NUMBER})").replace(r"\*", _NUMBER)
        parts = self._article(chapter).select(".cell_output :is(.output pre, table)")
        texts = [part.get_text(" " if part.name == "table" else "") for part in parts]
        whole = rf"(?<![\w.,−-]){pattern}(?!\w)"
        found = [number for text in texts for number in re.findall(whole, _squeezed(text))]
        if len(found) > 1:
            raise SlideError(
                f"Chapter {chapter} prints {wanted!r} {len(found)} times. Quote more around it."
            )
        if not found:
            rows = self._article(chapter).select(".cell_output tr")
            lines = [*"\n".join(texts).splitlines(), *(row.get_text(" ") for row in rows)]
            known = [_squeezed(line) for line in lines]
            raise SlideError(f"Chapter {chapter} does not print {wanted!r}. {near(wanted, known)}")
        return str(found[0]).replace("-", "−")

    def _split(self, key: str, example: str) -> tuple[int, str]:
        if not (found := re.fullmatch(r"(\d+): *(\S.*)", _squeezed(key))):
            raise SlideError(f"Begin with a chapter's number, as in {example!r}, not {key!r}.")
        return int(found[1]), found[2]

    def _home(self, label: str, kind: str, pattern: str) -> int:
        homes = {name: n for n, html in self._html.items() for name in re.findall(pattern, html)}
        if label not in homes:
            raise SlideError(f"No chapter has the {kind} {label!r}. {near(label, list(homes))}")
        return homes[label]

    def _parse(self, number: int) -> Tag:
        if number not in self._html:
            raise SlideError(f"The site has no chapter {number}.")
        return BeautifulSoup(self._html[number], "html.parser").select("article")[0]


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _output(part: Tag, folder: Path) -> Output:
    classes = part.get_attribute_list("class")
    if "text_html" in classes:
        return Output.of_html(part.decode_contents())
    if image := part if part.name == "img" else part.select_one("img"):
        return Output("picture", str(image["alt"]), (folder / str(image["src"])).read_bytes())
    return Output("code" if "highlight-python" in classes else "text", part.get_text())
