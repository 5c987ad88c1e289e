"""Writing into a user's folder. No command deletes or overwrites a file that it did not write.

A hidden record in the folder has a checksum of each file that we put there. A file is ours to
replace only while it still has that checksum, so one that the user has edited is safe too.
"""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from linclass._tooling.installation import CommandError

RECORD = ".linclass-files.json"


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    *,
    withdraw: bool = False,
    adopt: bool = False,
    known: Collection[str] = (),
) -> None:
    """Write all the files, or none if any would replace something that is not ours.

    Args:
        files: The contents, by their paths from the folder, with forward slashes.
        withdraw: Also delete what an earlier call with `withdraw` wrote, and this one does not.
        adopt: Take the files that are in the way for ours. It is for a folder that the caller
            knows to come from version 0.1, which kept no record.
        known: Files that may be replaced though the record does not vouch for them, because the
            caller has recognized their content or kept a copy.
    """
    record = _read_record(folder)
    changing = [name for name in files if _checksum_of(folder / name) != _checksum(files[name])]
    if not (adopt and not record):
        require_ours(folder, [name for name in changing if name not in known])
    if withdraw:
        for name in [name for name in record if record[name]["set"] and name not in files]:
            if _checksum_of(folder / name) == record.pop(name)["sha256"]:
                (folder / name).unlink()
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # A file that was there already, and happens to equal ours, is never ours to delete.
            in_set = name in changing or adopt or record.get(name, {}).get("set", False)
            if name in changing:
                (folder / name).write_bytes(content)
            record[name] = {"sha256": _checksum(content), "set": withdraw and in_set}
    finally:  # after Ctrl-C too, or the next run would take our files for the user's
        with suppress(FileNotFoundError, NotADirectoryError):
            _write_record(folder, record)


def write_file(path: Path, content: bytes) -> None:
    write_files(path.parent, {path.name: content})


def not_ours(folder: Path, names: Iterable[str]) -> list[str]:
    """Those of these files that exist, and are not as we wrote them."""
    record = _read_record(folder)
    return [
        name
        for name in names
        if (folder / name).exists()
        and _checksum_of(folder / name) != record.get(name, {}).get("sha256", "")
    ]


def require_ours(folder: Path, names: Iterable[str]) -> None:
    """Stop unless each of these files is absent, or is as we wrote it."""
    theirs = [folder / name for name in not_ours(folder, names)]
    if theirs:
        others = f", and {len(theirs) - 1} more" if len(theirs) > 1 else ""
        raise CommandError(
            f"This would overwrite {theirs[0]}{others}, which linclass has no record of writing, "
            "or which was changed since. Move or delete it, or write somewhere else."
        )


def _write_record(folder: Path, record: dict[str, dict[str, object]]) -> None:
    """A name is stored by its bytes, so that it means the same file in another locale."""
    stored = {os.fsencode(name).decode(errors="surrogateescape"): record[name] for name in record}
    (folder / RECORD).write_text(json.dumps(stored, indent=0, sort_keys=True), "utf-8")


def _read_record(folder: Path) -> dict[str, dict[str, object]]:
    try:
        stored = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError):  # with no record to go by, nothing is ours
        return {}
    record = {os.fsdecode(name.encode(errors="surrogateescape")): stored[name] for name in stored}
    inside = folder.resolve()
    return {
        name: record[name] for name in record if (inside / name).resolve().is_relative_to(inside)
    }


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _checksum_of(path: Path) -> str | None:
    return _checksum(path.read_bytes()) if path.is_file() else None
