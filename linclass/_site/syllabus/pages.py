"""Writing a course into the book's pages, as MyST that the students' edition can also translate."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from nbformat import NotebookNode

from linclass._site.syllabus.course import Course, Meeting, spelled
from linclass._site.syllabus.materials import Material

SCHEDULE = "course-schedule"  # the label of its heading, on the first page
_ROW_OF_A_PAGE = re.compile(r"^\| *\[[^]\n]*\]\((?P<file>[^)#\n]+)\)(?= *\|)", re.MULTILINE)


@dataclass(frozen=True)
class Writer:
    course: Course
    first_page: str
    slides: str | None  # the address of the decks' folder from that page, if it can be reached

    def notebook(self, page: str, notebook: NotebookNode) -> NotebookNode:
        """Changes it in place, and returns it."""
        cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell, text in zip(cells, self.texts(page, [c.source for c in cells]), strict=True):
            cell.source = text
        return notebook

    def texts(self, page: str, texts: list[str]) -> list[str]:
        """A page's cells of Markdown, of which the first has the title."""
        if not texts:
            return texts
        texts = [_ROW_OF_A_PAGE.sub(self._marking_rows(page), text) for text in texts]
        if page in self.course.optional:
            texts[0] = _under_the_title(texts[0], self._optional_note())
        if page == self.first_page and self.course.has_plan:
            place = next((n for n, text in enumerate(texts) if re.search("(?m)^## ", text)), -1)
            texts[place] = _before_the_sections(texts[place], "\n\n".join(self._schedule()))
        if page == self.first_page and self.course.title:
            link = f" · [Schedule](#{SCHEDULE})" if self.course.has_plan else ""
            texts[0] = _under_the_title(texts[0], f"**{_plain(self.course.title)}**{link}")
        return texts

    def _marking_rows(self, page: str) -> Callable[[re.Match[str]], str]:
        def mark(row: re.Match[str]) -> str:
            target = posixpath.splitext(posixpath.normpath(f"{page}/../{row['file']}"))[0]
            return row[0] + self._mark(target)

        return mark

    def _mark(self, page: str) -> str:
        return " *(optional)*" if page in self.course.optional else ""

    def _optional_note(self) -> str:
        where = _plain(self.course.name) or "this course"
        text = f"This is not assigned in {where}. [The schedule](#{SCHEDULE}) lists what is."
        return f"```{{admonition}} Optional\n:class: note\n\n{text}\n```"

    def _schedule(self) -> Iterator[str]:
        course = self.course
        yield f"({SCHEDULE})=\n## Schedule"
        if course.schedule:
            yield "\n".join(self._table())
        also = "Also assigned" if course.schedule else "Assigned"
        for kind, assigned in [("reading", course.chapters), ("work", course.assignments)]:
            if rest := [self._link(each) for each in assigned if course.place(each) is None]:
                yield f"**{also} {kind}:** {'; '.join(rest)}."
        others = {"reading": course.other_chapters, "work": course.other_assignments}
        if kinds := [kind for kind in others if others[kind]]:
            yield f"Any {' or '.join(kinds)} that is not assigned is marked *optional*."

    def _table(self) -> Iterator[str]:
        yield "| Week | Lecture | Reading | Homework |\n|---|---|---|---|"
        for week, rows in groupby(self.course.schedule, lambda row: row.week):
            meetings, start = list(rows), self.course.first_day(week)
            for row in meetings:
                when = _plain(row.date)
                if start and not when and row is meetings[0]:
                    when = f"from {spelled(start)}"
                work = [*map(self._link, row.assignments), row.due and f"due {_plain(row.due)}"]
                cells = [
                    [f"**{week}**", when],
                    self._lecture(row),
                    map(self._link, row.chapters),
                    work,
                ]
                yield f"| {' | '.join('<br>'.join(filter(None, lines)) for lines in cells)} |"

    def _lecture(self, row: Meeting) -> Iterator[str]:
        yield _plain(row.topic)
        for number, deck in enumerate(row.slides if self.slides else [], 1):
            text = f"Slides {number}" if len(row.slides) > 1 else "Slides"
            # In HTML, because MyST would look for the deck among the pages.
            yield f'<a class="slides-link" href="{self.slides}{quote(deck)}.html">{text}</a>'

    def _link(self, material: Material) -> str:
        path = posixpath.relpath(material.page, posixpath.dirname(self.first_page))
        return f"[{material.title}]({path}){self._mark(material.page)}"


def _plain(text: str) -> str:
    """Text that Markdown, MyST, HTML and MathJax will all show as it is."""
    escaped = re.sub(r"[!-&(-+/<->@\[-`{-~]", lambda sign: f"&#{ord(sign[0])};", text)
    # Jupyter looks for formulas in the finished page, but not across elements.
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)


def _under_the_title(text: str, addition: str) -> str:
    return re.sub(r"(?m)^# .*", lambda title: f"{title[0]}\n\n{addition}\n", text, count=1)


def _before_the_sections(text: str, addition: str) -> str:
    section = re.search(r"(?m)^(\(\S+\)=\n+)?## ", text)
    at = section.start() if section else len(text)
    return f"{text[:at]}\n\n{addition}\n\n{text[at:]}"
