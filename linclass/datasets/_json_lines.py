"""JSON Lines, with an object on each line, and JSON files that hold a list of objects."""

import json
from dataclasses import replace
from typing import Any

from linclass.datasets._columns import Columns, Row, Table, TableError, Unusable
from linclass.datasets._files import plain, rows_named, with_newlines


def read_json_lines(content: str, columns: Columns) -> Table:
    if content.lstrip().startswith("["):
        records = list(enumerate(_parse(content, 1), 1))
    else:
        lines = enumerate(content.split("\n"), 1)  # splitlines would also break inside a text
        records = [(number, _parse(line, number)) for number, line in lines if line.strip()]
    if others := [number for number, record in records if not isinstance(record, dict)]:
        raise TableError(f'{rows_named(others)} should be like {{"text": "…", "label": "…"}}.')
    keys = {plain(key): key for _, record in records for key in record}
    wanted = set(map(plain, columns.headings))
    rows = [Row(0, list(keys.values()))]
    for number, record in records:
        cells = {plain(key): _as_cell(value) for key, value in record.items()}
        if len(cells) < len(record) and sum(plain(key) in wanted for key in record) > len(wanted):
            raise TableError(f"two keys in row {number} differ only by case or spaces. Rename one.")
        if "".join(cells.values()).strip():
            rows.append(Row(number, [cells.get(key, "") for key in keys]))
    table = replace(columns, header=True).table(rows)
    if nested := table.unusable_rows():
        raise TableError(
            f"the text or the label is a list or an object in {rows_named(nested)}. A document "
            "has one of each. From pandas, save with orient='records'."
        )
    return table


def _parse(source: str, first_line: int) -> Any:
    try:
        # Numbers stay as they were typed, as they do in a CSV file. pandas writes NaN for a gap.
        return json.loads(source, parse_int=str, parse_float=str, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        raise TableError(
            f"line {first_line + error.lineno - 1} is not JSON ({error.msg}). "
            "The file needs one whole object on each line, or one list of objects."
        ) from error


def _as_cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return Unusable("…")
    if isinstance(value, bool):
        return json.dumps(value)
    return with_newlines(value or "")
