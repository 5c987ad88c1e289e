"""Excel workbooks."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from linclass._tables.decoding import with_newlines
from linclass._tables.files import check_size
from linclass._tables.messages import TableError, some
from linclass._tables.rows import TOP, Layout, Row, Unusable

_NOT_XLSX = "no workbook can be read. Unpack a zip, or save it again as .xlsx with no password."


def read_workbook(path: Path, layout: Layout, sheet: str | None) -> list[Row]:
    """The rows of the sheet that has the table. A formula with no value is `Unusable`."""
    # From an open file, or openpyxl would go by the extension. Its warnings are about styles.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            check_size(path, sum(entry.file_size for entry in zipfile.ZipFile(file).infolist()))
            books = (_open(file, data_only) for data_only in (True, False))
            sheets = {values.title: (values, typed) for values, typed in zip(*books, strict=True)}
            return list(_rows(*sheets[_choose_sheet(sheets, layout, sheet)]))
        except (zipfile.BadZipFile, KeyError, OSError, SyntaxError) as error:
            raise TableError(_NOT_XLSX) from error


def _open(file: BinaryIO, data_only: bool) -> list[Any]:
    try:
        return openpyxl.load_workbook(file, read_only=True, data_only=data_only).worksheets
    except (TypeError, ValueError) as error:  # from styles that other programs have written
        raise TableError(_NOT_XLSX) from error


def _choose_sheet(sheets: dict[str, tuple[Any, Any]], layout: Layout, wanted: str | None) -> str:
    if wanted is not None:
        if wanted not in sheets:
            raise TableError(f"there is no sheet {wanted!r}. The sheets are {some(list(sheets))}.")
        return wanted
    tops = {title: list(islice(_rows(*sheet), TOP)) for title, sheet in sheets.items()}
    fitting = [title for title, top in tops.items() if layout.top(top) is not None]
    if not fitting:
        raise layout.not_found(list(tops.values()))
    if len(fitting) > 1:
        names = some([repr(title) for title in fitting])
        raise TableError(f"several sheets have these columns: {names}. Choose one with sheet=.")
    return fitting[0]


def _rows(values: Any, typed: Any) -> Iterator[Row]:
    """From two views of one sheet: with its formulas' saved values, and with the formulas."""
    for sheet in (values, typed):
        sheet.reset_dimensions()  # some programs state too few rows, and the rest would be dropped
    for number, views in enumerate(zip(values.iter_rows(), typed.iter_rows(), strict=True), 1):
        cells = list(map(_as_shown, *views))
        if "".join(cells).strip():
            yield Row(number, cells)


def _as_shown(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        never_calculated = typed.data_type == "f" and cell.data_type == "n"
        return Unusable("=") if never_calculated else ""
    if cell.data_type == "e" and value != "#N/A":  # people do type #N/A
        return Unusable(value)
    if isinstance(value, str):
        return with_newlines(unescape(value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0*", cell.number_format)  # 007 is a 7 in the format 000
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value)
