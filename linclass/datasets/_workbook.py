"""Excel workbooks."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from linclass.datasets._columns import TOP, Columns, Row, Table, TableError
from linclass.datasets._files import check_size, rows_named, some

_NOT_XLSX = "the format is not one that can be read. Save it as .xlsx with no password, or as CSV."


class _Failed(str):
    """What Excel shows for a formula that has no value, such as #NAME?."""


def read_workbook(path: Path, columns: Columns, sheet: str | None) -> Table:
    # From an open file, or openpyxl would go by the extension. Its warnings are about styles.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            check_size(path, sum(entry.file_size for entry in zipfile.ZipFile(file).infolist()))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            table = columns.table(list(_rows(_choose_sheet(book.worksheets, columns, sheet))))
        except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
            raise TableError(_NOT_XLSX) from error
    used = (table.text, table.label)
    if failed := [r.number for r in table.rows if any(type(r.cell(c)) is _Failed for c in used)]:
        raise TableError(
            f"a formula has failed in {rows_named(failed)}. Excel takes a text that begins with "
            "=, + or - for a formula: type an apostrophe before it."
        )
    return table


def _choose_sheet(sheets: list[Any], columns: Columns, wanted: str | None) -> Any:
    titles = [each.title for each in sheets]
    if wanted is not None:
        if wanted not in titles:
            raise TableError(f"there is no sheet {wanted!r}. The sheets are {some(titles)}.")
        return sheets[titles.index(wanted)]
    tops = {each: list(islice(_rows(each), TOP)) for each in sheets}
    fitting = [each for each, top in tops.items() if columns.top(top) is not None]
    if not fitting:
        raise columns.not_found(list(tops.values()))
    if len(fitting) > 1:
        names = some([repr(each.title) for each in fitting])
        raise TableError(f"several sheets have these columns: {names}. Choose one with sheet=.")
    return fitting[0]


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state too few rows, and the rest would be dropped
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_as_shown(cell) for cell in row]
        if "".join(cells).strip():
            yield Row(number, cells)


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e" and value != "#N/A":  # people do type #N/A
        return _Failed(value)
    if isinstance(value, str):
        return re.sub("\r\n?", "\n", unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0*", cell.number_format)  # 007 is a 7 in the format 000
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value)
