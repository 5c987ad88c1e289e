"""CSV and TSV, whose separator and quoting must be worked out so that no row is lost."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass

from linclass._tables.decoding import last_line
from linclass._tables.files import MOST_BYTES
from linclass._tables.messages import TableError
from linclass._tables.rows import TOP, Layout, Row

_SEPARATORS = "\t,;|"
QUOTING = (
    "Put double quotes around a text that holds the separator, a line break or a quote, "
    "and double the quotes inside it: a backslash does not protect them."
)


@dataclass(frozen=True)
class Delimited:
    """A file's text, and what divides its cells."""

    content: str
    separator: str

    def rows(self, strict: bool = True) -> list[Row]:
        """As a spreadsheet quotes them. If `strict`, a quote must close at the end of its cell."""
        second_cells = [row.cell(1) for row in self.first_rows(TOP) if row.cell(1)]
        # Typed by hand, a file may have a space after every separator, and so before a quote.
        spaced = sum(cell.startswith(" ") for cell in second_cells) > len(second_cells) / 2
        return self._parse(strict=strict, spaced=spaced)

    def first_rows(self, most: int) -> list[Row]:
        return self._parse(most=most)

    def lines(self) -> list[Row]:
        """A row for each line, in which a quote is only a quote."""
        lines = enumerate(self.content.split("\n"), 1)
        return [Row(number, line.split(self.separator)) for number, line in lines if line.strip()]

    def _parse(
        self, most: int | None = None, strict: bool = False, spaced: bool = False
    ) -> list[Row]:
        source = io.StringIO(self.content)
        reader = csv.reader(
            source, delimiter=self.separator, strict=strict, skipinitialspace=spaced
        )
        rows = []
        number = lines = 0
        limit = csv.field_size_limit(MOST_BYTES)  # the default is less than a long document
        try:
            for number, cells in enumerate(reader, 1):
                lines = reader.line_num
                if "".join(cells).strip():
                    rows.append(Row(number, cells))
                if len(rows) == most:
                    break
        except csv.Error as error:
            raise TableError(
                f"row {number + 1} (from line {lines + 1}) has a quote that is not closed at the "
                f"end of its cell. {QUOTING}"
            ) from error
        finally:
            csv.field_size_limit(limit)
        return rows


def read_delimited(content: str, layout: Layout, separator: str | None = None) -> Delimited:
    """With the separator that is given, or else the one under which the table is found."""
    if declared := re.match(r"sep=(.)\n", content):  # Excel's own way to say it
        separator, content = separator or declared[1], content[declared.end(1) :]
    return Delimited(content, separator or _find_separator(content, layout))


def last_row(content: str, layout: Layout, separator: str | None) -> str:
    """Where a file that is cut short ends. A quoted cell can hold many lines."""
    content += "…"  # so that a row which has only just begun is not empty
    try:
        row = read_delimited(content, layout, separator).rows(strict=False)[-1]
    except TableError:
        return last_line(content)
    return f"row {row.number} ({last_line(content)})"


def _find_separator(content: str, layout: Layout) -> str:
    tops = {each: Delimited(content, each).first_rows(4 * TOP) for each in _SEPARATORS}
    regular = {each: _regularity(rows) for each, rows in tops.items()}
    fitting = [each for each, rows in tops.items() if layout.top(rows) is not None]
    if not fitting:
        raise layout.not_found([tops[max(regular, key=regular.__getitem__)]])
    best = [each for each in fitting if regular[each] == max(regular[f] for f in fitting)]
    if len(best) > 1 and best[0] != "\t":  # prose has commas, but hardly ever a tab
        raise TableError(f"the separator could be any of {best}. Say which with separator=.")
    return best[0]


def _regularity(rows: list[Row]) -> float:
    """The share of the rows that have the commonest number of cells, one cell not counting."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values()) / len(rows) if widths else 0
