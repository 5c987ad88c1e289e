"""From MyST to the Markdown that JupyterLab, Colab and VS Code show with no extension."""

import html
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from linclass._site.edition import reference
from linclass._site.edition.contents import Book, Label, Page, glossary_entries

_FENCE = re.compile(
    r"^(?P<fence>`{3,}|:{3,})(?:\{(?P<name>[\w:-]+)\})? *(?P<argument>.*)\n"
    r"(?P<options>(?::[\w-]+:.*\n)*)(?P<body>(?:.*\n)*?)(?P=fence) *$",
    re.MULTILINE,
)
# Code and maths are matched too, so that nothing within them is taken for a role or a link.
_INLINE = re.compile(
    r"\{(?P<role>[\w:]+)\}`(?P<content>[^`]+)`"
    r"|`[^`]+`"
    r"|\$\$(?P<maths>[^$]+)\$\$(?: \((?P<label>[\w-]+)\))?"
    r"|\$[^$\n]+\$"
    r"|\[(?P<text>[^][]*)\]\((?P<target>[^\s():]+)\)"
    r"|(?P<anchor>^\([\w-]+\)=\n)",
    re.MULTILINE,
)
_TERMS, _REFERENCES = "Terms", "References"

# The address of another page, and of a heading in it, or None if it cannot be reached.
Locate = Callable[[Page, Page, Label | None], str | None]


@dataclass(frozen=True)
class Block:
    """A directive or, with no name, the text or the fenced code between two."""

    body: str
    name: str = ""
    argument: str = ""
    options: dict[str, str] = field(default_factory=dict)


def blocks(text: str) -> Iterator[Block]:
    end = 0
    for found in _FENCE.finditer(text):
        yield Block(text[end : found.start()])
        if found["name"]:
            options = dict(re.findall(r":([\w-]+): *(.*)", found["options"]))
            yield Block(found["body"], found["name"], found["argument"], options)
        else:
            yield Block(found[0], "verbatim")
        end = found.end()
    yield Block(text[end:])


def fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def folded(summary: str, body: str) -> str:
    return f"<details>\n<summary><b>{html.escape(summary)}</b></summary>\n\n{body}\n\n</details>"


class Translator:
    """For one page. It keeps the terms and the publications that it meets, for the page's end."""

    def __init__(self, book: Book, page: Page, locate: Locate) -> None:
        self._book, self._page, self._locate = book, page, locate
        self._terms: set[str] = set()
        self._cited: list[str] = []

    def text(self, myst: str) -> str:
        return "\n\n".join(filter(None, map(self.block, blocks(myst))))

    def title(self, label: str) -> str:
        return self._book.labels[label].title if label in self._book.labels else label

    def block(self, block: Block) -> str:
        match block.name:
            case "":
                return _INLINE.sub(self._inline, block.body).strip()
            case "verbatim":
                return block.body
            case "code-block":
                return fenced(block.body, block.argument)
            case "dropdown":
                return folded(block.argument, self.text(block.body))
            case "exercise":
                return f"### {self._heading(block)}\n\n{self.text(block.body)}"
            case "include":
                return self.text(self._included(block))
            case "literalinclude":
                return fenced(self._included(block))
            case "eval-rst":
                entries = reference.entries(block.body)
                return "\n\n".join(f"### `{name}`\n\n{fenced(text)}" for name, text in entries)
            case "glossary":
                entries = glossary_entries(block.body)
                return self.text("\n\n".join(f"**{term}.** {text}" for term, text in entries))
            case "bibliography":
                return "\n".join(f"- {each}" for each in self._book.publications.values())
            case _:
                box = f"**{self._heading(block)}**\n\n{self.text(block.body)}"
                return "\n".join(f"> {line}".rstrip() for line in box.splitlines())

    def endnotes(self) -> Iterator[str]:
        """What the page's terms and citations lead to. They travel with it, wherever it is."""
        if self._terms:
            entries = [f"- **{term}.** {self._definition(term)}" for term in sorted(self._terms)]
            yield "\n".join([f"## {_TERMS}\n", *entries])
        if self._cited:
            entries = [f"{n}. {self._book.publications[k]}" for n, k in enumerate(self._cited, 1)]
            yield "\n".join([f"## {_REFERENCES}\n", *entries])

    def _definition(self, term: str) -> str:
        return self.text(self._book.terms[term])

    def _heading(self, block: Block) -> str:
        kind = block.name.removeprefix("prf:").capitalize()
        if block.name == "admonition":
            return self.text(block.argument)
        title = self.title(block.options.get("label", kind))
        return f"{title}: {self.text(block.argument)}" if block.argument else title

    def _included(self, block: Block) -> str:
        path = (self._book.source / self._page.name).parent / block.argument
        lines = path.read_text("utf-8").splitlines()
        if "lines" in block.options:
            first, _, last = block.options["lines"].partition("-")
            return "\n".join(lines[int(first or 1) - 1 : int(last or len(lines))])
        return "\n".join(lines[int(block.options.get("start-line", 0)) :])

    def _inline(self, found: re.Match[str]) -> str:
        if found["role"]:
            return self._role(found["role"], " ".join(found["content"].split()))
        if found["maths"]:
            tag = rf" \tag{{{self.title(found['label'])[1:-1]}}}" if found["label"] else ""
            # On one line, or a box's ">" and a list's indent would get into the formula.
            return f"$${' '.join(found['maths'].split())}{tag}$$"
        if found["target"]:
            return self._link(self.text(found["text"]), found["target"])
        return "" if found["anchor"] else found[0]

    def _role(self, role: str, content: str) -> str:
        named = re.fullmatch(r"(.+?) *<(.+)>", content)
        text, target = named.groups() if named else (content, content)
        if role == "term" and target.lower() in self._book.terms:
            self._terms.add(target.lower())
            return f"[{text}](#{_TERMS})"
        if role.startswith("cite"):
            keys = [key.strip() for key in target.split(",")]
            self._cited += [key for key in keys if key not in self._cited]
            numbers = ", ".join(str(self._cited.index(key) + 1) for key in keys)
            return f"[[{numbers}]](#{_REFERENCES})"
        if role in ("download", "doc"):
            return self._link(text, target)
        return text if named else self.title(target)

    def _link(self, text: str, target: str) -> str:
        path, _, anchor = target.partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self._page.name), path))
        page = self._book.pages.get(posixpath.splitext(name)[0]) if path else self._page
        heading = page.headings.get(anchor) if page else None
        if anchor in self._book.labels and not (path and heading):
            heading = self._book.labels[anchor]
            page = heading.page
        if page is None:
            return text
        if page is self._page:
            address = heading.in_jupyter if heading else None
        else:
            address = self._locate(self._page, page, heading)
        return f"[{text}]({address})" if address else text
