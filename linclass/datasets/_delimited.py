"""CSV and TSV, whose separator and quoting must be worked out so that no row is lost."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from linclass.datasets._columns import TOP, Columns, Row, Table, TableError
from linclass.datasets._files import MOST_BYTES, rows_named

_SEPARATORS = "\t,;|"
_QUOTING = (
    "Put double quotes around a text that holds the separator, a line break or a quote, "
    "and double the quotes inside it: a backslash does not protect them."
)


def read_delimited(content: str, columns: Columns, separator: str | None) -> Table:
    if declared := re.match(r"sep=(.)\n", content):  # Excel's own way to say it
        separator, content = separator or declared[1], content[declared.end(1) :]
    limit = csv.field_size_limit(MOST_BYTES)  # the default is less than a long document
    try:
        separator = separator or _separator(content, columns)
        tabs = separator == "\t"
        table = _tab_separated(content, columns) if tabs else _quoted(content, separator, columns)
    finally:
        csv.field_size_limit(limit)
    _check_widths(table)
    _look_for_swallowed_rows(table, separator)
    return table


def _rows(
    content: str, separator: str, strict: bool = False, spaced: bool = False
) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(content), delimiter=separator, strict=strict, skipinitialspace=spaced
    )
    number = lines = 0
    try:
        for number, cells in enumerate(reader, 1):
            lines = reader.line_num
            if "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error as error:
        raise TableError(
            f"row {number + 1} (from line {lines + 1}) has a quote that is not closed at the end "
            f"of its cell. {_QUOTING}"
        ) from error


def _separator(content: str, columns: Columns) -> str:
    tops = {each: list(islice(_rows(content, each), 4 * TOP)) for each in _SEPARATORS}
    regular = {each: _regularity(rows) for each, rows in tops.items()}
    fitting = [each for each, rows in tops.items() if columns.top(rows) is not None]
    if not fitting:
        raise columns.not_found([tops[max(regular, key=regular.__getitem__)]])
    best = [each for each in fitting if regular[each] == max(regular[f] for f in fitting)]
    if len(best) > 1 and best[0] != "\t":  # prose has commas, but hardly ever a tab
        raise TableError(f"the separator could be any of {best}. Say which with separator=.")
    return best[0]


def _regularity(rows: list[Row]) -> float:
    """The share of the rows that have the commonest number of cells, one cell not counting."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _quoted(content: str, separator: str, columns: Columns) -> Table:
    top = list(islice(_rows(content, separator), TOP))
    # Typed by hand, a file may have a space after every separator, and so before a quote.
    spaced = sum(1 if row.cell(1)[0] == " " else -1 for row in top if row.cell(1)) > 0
    rows = list(_rows(content, separator, strict=True, spaced=spaced))
    width = len(rows[0].cells)
    if rows[1:] and all(
        len(r.cells) == width + 1 and r.cells[0] == str(i) for i, r in enumerate(rows[1:], 1)
    ):
        rows[0].cells.insert(0, "")  # R numbers the rows, and gives the numbers no heading
    return columns.table(rows)


def _tab_separated(content: str, columns: Columns) -> Table:
    """Spreadsheets quote the cells of a TSV file, but in most corpora a quote is only a quote."""
    lines = enumerate(content.split("\n"), 1)
    rows = [Row(number, line.split("\t")) for number, line in lines if line.strip()]
    body = rows[columns.top(rows) or 0 :]
    try:
        quoted = _quoted(content, "\t", columns)
    except TableError:
        broken_line = any(len(row.cells) == 1 for row in body)
        if broken_line or all(row.cells[-1][:1] == row.cells[0][:1] == '"' for row in body):
            raise  # the quotes are meant as quoting, it seems
        return columns.table(rows)
    ragged = len({len(row.cells) for row in body}) > 1
    if ragged or all(_could_be_quoted(cell) for row in body for cell in row.cells):
        return quoted
    literal, labels = columns.table(rows), set(quoted.labels())
    if doubtful := [row.number for row in literal.rows if row.cell(literal.label) not in labels]:
        literal.remarks.append(
            f"quotes are read as part of the text, and so each line as a row. If a quoted cell "
            f"was meant to go on in {rows_named(doubtful)}, save the file as CSV."
        )
    return literal


def _could_be_quoted(cell: str) -> bool:
    """Whether a program that quotes its cells could have written this one."""
    inside = cell[1:-1].replace('""', "") if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
    return '"' not in inside


def _check_widths(table: Table) -> None:
    """An unquoted separator makes a row too wide, and an unquoted line break too narrow."""
    usual = Counter(len(row.cells) for row in table.rows).most_common(1)
    width = len(table.header) or usual[0][0]
    counts = Counter(table.labels())
    wide = [row.number for row in table.rows if "".join(row.cells[width:]).strip()]
    narrow = [
        row.number
        for row in table.rows
        # People leave out empty cells at the end, which is harmless in a row with a known label.
        if len(row.cells) < width
        and (len(row.cells) <= table.text or counts[row.cell(table.label)] == 1)
        and row.cell(table.label)
    ]
    if wide or narrow:
        raise TableError(
            f"there are {'more' if wide else 'fewer'} cells in {rows_named(wide or narrow)} than "
            f"the {width} of {'the header' if table.header else 'most rows'}. {_QUOTING}"
        )


def _look_for_swallowed_rows(table: Table, separator: str) -> None:
    """Two stray quotes make valid CSV, in which all the rows between them are one text."""
    labels = {label.strip() for label in table.labels()}
    width = max([table.label + 1, *(len(row.cells) for row in table.rows)])

    def has_a_label(line: str) -> bool:
        cells = line.split(separator)
        # Counting from either end, since the text may hold separators of its own.
        places = [table.label, table.label - width] if len(cells) >= width else []
        return any(cells[place].strip() in labels for place in places)

    suspects = [
        row.number
        for row in table.rows
        if any("\n" in cell for cell in row.cells)
        and sum(map(has_a_label, separator.join(row.cells).split("\n"))) > 1
    ]
    if suspects:
        table.remarks.append(
            f"a quoted cell in {rows_named(suspects)} has lines that look like rows of their own. "
            f"It is read as one text. If they are rows: {_QUOTING}"
        )
