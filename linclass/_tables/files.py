"""Which files to read, and how large they may be."""

import re
from pathlib import Path

MOST_BYTES = 500_000_000
# What operating systems, editors and archivers leave behind.
CLUTTER = re.compile(r"(?is)\..*|~\$.*|.*~|__macosx|thumbs\.db|desktop\.ini|icon\r")


def check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"{path} holds more than the limit of {MOST_BYTES // 10**6} MB. Use a sample of it."
        )


def is_workbook(path: Path) -> bool:
    """Whether it begins as a zip does, and so as xlsx does, or as an older workbook does."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
