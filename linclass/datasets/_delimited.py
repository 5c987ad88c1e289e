"""CSV and TSV, whose separator and quoting must be worked out so that no row is lost."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from linclass.datasets._columns import TOP, Columns, Row, Table, TableError
from linclass.datasets._files import MOST_BYTES, rows_named

_SEPARATORS = "\t,;|"
_QUOTING = (
    "Put double quotes around a text that holds the separator, a line break or a quote, "
    "and double the quotes inside it."
)


def read_delimited(content: str, columns: Columns, separator: str | None) -> Table:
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
    spaced = all(row.cells[1].startswith(" ") for row in top if row.cell(1))
    return columns.table(list(_rows(content, separator, strict=True, spaced=spaced)))


def _tab_separated(content: str, columns: Columns) -> Table:
    """Spreadsheets quote the cells of a TSV file, but in most corpora a quote is only a quote."""
    lines = enumerate(content.split("\n"), 1)
    rows = [Row(number, line.split("\t")) for number, line in lines if line.strip()]
    body = rows[columns.top(rows) or 0 :]
    try:
        quoted = _quoted(content, "\t", columns)
    except TableError:
        if any(len(row.cells) == 1 for row in body):  # a line break inside quotes, it seems
            raise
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
    after = table.text + 1
    unnamed = after < len(table.header) and not table.header[after].strip()
    if unnamed and (spilled := [row.number for row in table.rows if row.cell(after).strip()]):
        table.remarks.append(
            f"the cell after the text has no heading, and is not empty in {rows_named(spilled)}. "
            "If the text has spilled into it, that part is missing."
        )


def _look_for_swallowed_rows(table: Table, separator: str) -> None:
    """Two stray quotes make valid CSV, in which all the rows between them are one text."""
    labels = {label.strip() for label in table.labels()}

    def has_a_label(line: str) -> bool:
        cells = line.split(separator)
        return len(cells) > max(table.text, table.label) and cells[table.label].strip() in labels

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
