"""Every value that was ever entered, in files that are only added to.

An entry names the entries that it replaces. Those that nothing replaces are current, so two copies
of a folder merge by pooling their entries, and two current values of one key are a conflict.
"""

import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from linclass.homework.errors import HomeworkError

Key = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    id: str
    key: Key
    value: Any
    replaces: list[str]
    by: str
    at: str


def new_entry(key: Key, value: Any, replaces: Collection[str], by: str) -> Entry:
    return Entry(uuid4().hex, key, value, sorted(replaces), by, datetime.now(UTC).isoformat())


class Journal:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._file: Path | None = None  # no other process, and no copy of the folder, adds to it
        self.reload()

    def reload(self) -> None:
        self._entries: dict[Key, dict[str, Entry]] = defaultdict(dict)
        for path in self._directory.glob("[!.]*.jsonl"):
            self._remember(_read(path))

    def keys(self, *start: str) -> list[Key]:
        """Those that begin so, in the order in which they were first entered."""
        found = [key for key in self._entries if key[: len(start)] == start]
        return sorted(found, key=lambda key: self.history(key)[0].at)

    def history(self, key: Key) -> list[Entry]:
        return sorted(self._entries.get(key, {}).values(), key=lambda entry: (entry.at, entry.id))

    def current(self, key: Key) -> list[Entry]:
        history = self.history(key)
        replaced = {earlier for entry in history for earlier in entry.replaces}
        return [entry for entry in history if entry.id not in replaced]

    def missing_from(self, other: "Journal") -> list[Entry]:
        return [
            entry
            for key, entries in self._entries.items()
            for entry in entries.values()
            if entry.id not in other._entries.get(key, {})
        ]

    def add(self, entries: Collection[Entry]) -> None:
        """They are on the disk when this returns."""
        if not entries:
            return
        self._directory.mkdir(exist_ok=True)
        # If this write fails, the next goes to a new file, and not after half a line.
        path, self._file = self._file or self._directory / f"{uuid4().hex}.jsonl", None
        with path.open("ab") as file:
            file.write("".join(f"{json.dumps(asdict(entry))}\n" for entry in entries).encode())
            file.flush()
            os.fsync(file.fileno())
        self._file = path
        self._remember(entries)

    def _remember(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._entries[entry.key][entry.id] = entry


def _read(path: Path) -> list[Entry]:
    *lines, _ = path.read_bytes().split(b"\n")  # a line with no end was never reported as saved
    entries = []
    for number, line in enumerate(lines, 1):
        try:
            stored = json.loads(line)
            entries.append(Entry(**stored | {"key": tuple(stored["key"])}))
        except (ValueError, TypeError, KeyError) as error:
            raise HomeworkError(
                f"Line {number} of {path} is damaged. Restore the file from a copy, or delete "
                "that line and enter its mark again."
            ) from error
    return entries
