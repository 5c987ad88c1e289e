"""CSV files as a spreadsheet saves them, and as it may safely open them."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from linclass._tables.decoding import decode
from linclass._tables.delimited import read_delimited
from linclass._tables.files import is_workbook
from linclass._tables.messages import TableError
from linclass._tables.names import normalized
from linclass._tables.rows import Layout, Row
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
        headings = [normalized(heading) for heading in self.header]
        return headings.index(normalized(name)) if normalized(name) in headings else None

    def add_column(self, heading: str) -> None:
        self.header.append(heading)
        for row in self.rows:
            row.append("")


@dataclass(frozen=True)
class _Headed(Layout):
    is_header: Callable[[list[str]], bool]
    expected: str

    def begins_with(self, cells: list[str]) -> bool:
        return len(cells) > 1 and self.is_header(cells)

    def not_found(self, tops: Sequence[Sequence[Row]]) -> TableError:
        return TableError(f"there is no header row with {self.expected}.")


def read_sheet(path: Path, is_header: Callable[[list[str]], bool], expected: str) -> Sheet:
    """The table from its header down, without empty rows."""
    layout = _Headed(is_header, expected)
    try:
        file = read_delimited(_content(path), layout)
        rows = file.rows(strict=False)  # a comment typed by hand may begin with a quotation
        top = layout.top(rows)
        if top is None:
            raise layout.not_found([rows])
    except TableError as error:
        raise HomeworkError(f"In {path}, {error}") from error
    header, *body = (row.cells for row in rows[top:])
    # A program may end every row with a separator. One longer row has an unquoted one in a cell.
    widest = max(len(header), min(map(len, body)) if len(body) > 1 else 0)
    return Sheet(header, [_fit(path, row, header, widest) for row in body], file.separator)


def _content(path: Path) -> str:
    if path.stat().st_size > _MOST_BYTES:
        raise HomeworkError(f"{path} is over the limit of {_MOST_BYTES // 10**6} MB.")
    decoded = decode(path.read_bytes())
    if decoded is None or is_workbook(path):
        raise HomeworkError(f"{path} is not a CSV file. Save it from the spreadsheet as CSV UTF-8.")
    return decoded.text


def _fit(path: Path, row: list[str], header: list[str], widest: int) -> list[str]:
    if len(row) > widest or "".join(row[len(header) :]).strip():
        raise HomeworkError(
            f"In {path}, the row of {row[0]!r} has more cells than the header. "
            "Give each column a heading, and put quotes around a cell that holds a comma, "
            'such as "6,5".'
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
    text = re.sub("[,，．]", ".", cell.strip())
    value = (
        float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text) else math.nan
    )
    return value if math.isfinite(value) else None


def shown(points: float | None) -> str:
    return "" if points is None else f"{round(points, 2):g}"
