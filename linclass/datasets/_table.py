"""A corpus from a spreadsheet, or from a file with a row for each document."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from linclass._support.reporting import warn
from linclass._tables.decoding import about_the_guess, last_line, read_text
from linclass._tables.delimited import last_row, read_delimited
from linclass._tables.files import check_size, is_workbook
from linclass._tables.json_lines import is_json, read_json_lines
from linclass._tables.messages import TableError, rows_named
from linclass.datasets._columns import Columns, Table
from linclass.datasets._corpus import Corpus
from linclass.datasets._quoting import delimited_table


def read_table(
    path: str | PathLike[str],
    text: str | int = "text",
    label: str | int = "label",
    encoding: str | None = None,
    *,
    header: bool | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Read a CSV, TSV, JSON Lines or xlsx file of up to 500 MB, with a row for each document.

    Texts and labels are strings, as they were typed: "NA" is not missing, and "007" is not 7.
    Every row is kept, duplicates too, apart from empty rows and a title above the header. An empty
    label is an error that names its row, and so are labels that differ only by case or spaces.

    Args:
        path: The file.
        text: The texts' column: its heading, in any case, or its position counting from 0.
        label: The labels' column, likewise.
        encoding: The file's encoding, if it is not UTF-8 or UTF-16. Without it such a file is
            taken for Windows-1252, with a warning that shows a few of its words.
        header: True if the file has a header although both columns are given by position.
        separator: What separates the cells, if it is not plainly a comma, semicolon, tab or bar.
        sheet: The name of the workbook's sheet, if several have these columns.
    """
    file, columns = Path(path).expanduser(), Columns(text, label, header)
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, but is {separator!r}.")
    if file.is_dir():
        raise IsADirectoryError(f"{file} is a folder. For a folder a label, use read_folders.")
    if not file.is_file():
        raise FileNotFoundError(f"There is no file {file.absolute()}.")
    check_size(file, file.stat().st_size)
    try:
        if is_workbook(file):
            table = _from_workbook(file, columns, sheet)
        else:
            table = _from_text(file, columns, encoding, separator)
        table.check()
    except TableError as error:
        raise ValueError(f"In {file}, {error}") from None
    for remark in table.remarks:
        warn(f"In {file}, {remark}")
    return Corpus(table.texts(), [each.strip() for each in table.labels()])


def _from_workbook(file: Path, columns: Columns, sheet: str | None) -> Table:
    from linclass._tables.workbook import read_workbook  # openpyxl is slow to import

    table = columns.table(read_workbook(file, columns, sheet))
    if failed := table.unusable_rows():
        raise TableError(
            f"a formula has no value in {rows_named(failed)}. Mend it in a spreadsheet and save. "
            "If it is a text that begins with =, + or -, type an apostrophe before it."
        )
    return table


def _from_text(file: Path, columns: Columns, encoding: str | None, separator: str | None) -> Table:
    def place(before: str) -> str:
        return last_line(before) if is_json(file, before) else last_row(before, columns, separator)

    content, guessed = read_text(file, encoding, place)
    if guessed:  # said first, since it may be why a column is not found
        warn(f"{file} is not Unicode, and was {about_the_guess([content])}")
    if is_json(file, content):
        return _from_json(content, columns)
    return delimited_table(read_delimited(content, columns, separator), columns)


def _from_json(content: str, columns: Columns) -> Table:
    table = replace(columns, header=True).table(read_json_lines(content, columns.headings))
    if nested := table.unusable_rows():
        raise TableError(
            f"the text or the label is a list or an object in {rows_named(nested)}. A document "
            "has one of each. From pandas, save with orient='records'."
        )
    return table
