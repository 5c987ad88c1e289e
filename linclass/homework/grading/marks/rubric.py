"""The items to tick, from a rubric's lines of the form `- 2: what earns them`."""

import hashlib
import re
from dataclasses import dataclass

_HEADING = re.compile(r"^[#*_ ]*rubric\b", re.IGNORECASE | re.MULTILINE)
_ITEM = re.compile(
    r"^[-*+] +\**([-−+]?\d+(?:[.,]\d+)?)(?: ?(?:points?|pts?|marks?))?\** ?:\** +(.+(?:\n +\S.*)*)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Item:
    id: str
    text: str  # Markdown
    points: float


def model_answer(solution: str) -> str:
    return _HEADING.split(solution)[0].rstrip()


def items_in(rubric: str) -> list[Item]:
    """A model answer above the heading “Rubric” may have lists of its own."""
    heading = _HEADING.search(rubric)
    items: list[Item] = []
    for points, lines in _ITEM.findall(rubric, heading.start() if heading else 0):
        text = " ".join(lines.split())
        repeats = sum(item.text == text for item in items)
        name = hashlib.sha256(f"{repeats} {text}".encode()).hexdigest()[:12]
        items.append(Item(name, text, float(points.replace(",", ".").replace("−", "-"))))
    return items
