"""CSV files as a spreadsheet saves them, and as it may safely open them."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from linclass._saved import WORKBOOK_STARTS, decode
from linclass.homework.errors import HomeworkError

_MOST_BYTES = 20_000_000
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


@dataclass
class Sheet:
    header: list[str]
    rows: list[list[str]]  # each as long as the header
    delimiter: str = ","

    def column(self, name: str) -> int | None:
        """The place of this heading, in any case and spacing."""
        headings = [folded(heading) for heading in self.header]
        return headings.index(folded(name)) if folded(name) in headings else None


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Sheet:
    """The table from its header down, without empty rows."""
    if path.stat().st_size > _MOST_BYTES:
        raise HomeworkError(f"{path} is over the limit of {_MOST_BYTES // 10**6} MB.")
    content = path.read_bytes()
    text = decode(content)
    if text is None or content.startswith(WORKBOOK_STARTS):
        raise HomeworkError(f"{path} is not a CSV file. Save it from the spreadsheet as CSV UTF-8.")
    for delimiter in ",;\t":
        rows = _rows(path, text, delimiter)
        for top, header in enumerate(rows[:20]):
            if len(header) > 1 and is_header(header):
                return Sheet(
                    header, [_fit(path, row, header) for row in rows[top + 1 :]], delimiter
                )
    raise HomeworkError(f"{path} has no header row with {expected}.")


def _rows(path: Path, text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise HomeworkError(f"{path} is not a readable CSV file: {error}.") from error
    return [row for row in rows if "".join(row).strip()]


def _fit(path: Path, row: list[str], header: list[str]) -> list[str]:
    if "".join(row[len(header) :]).strip():
        raise HomeworkError(
            f"In {path}, the row of {row[0]!r} has more cells than the header. "
            "Give each column a heading, and put quotes around a cell that holds a comma."
        )
    return (row + [""] * len(header))[: len(header)]


def as_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """A student's text as a cell that no spreadsheet takes for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def number(cell: str) -> float | None:
    """With a decimal point or a decimal comma; None if the cell is not a number."""
    text = cell.strip().replace(",", ".")
    value = (
        float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) else math.nan
    )
    return value if math.isfinite(value) else None


def shown(points: float | None) -> str:
    return "" if points is None else f"{round(points, 2):g}"
