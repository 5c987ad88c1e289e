"""Telling people's work from what their tools left beside it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from linclass.homework.grading.intake.uploads import Upload

# Each is named, since a leading dot is not enough: Moodle writes “. Cempaka” for a single name.
_CLUTTER = re.compile(
    r"(?is)__macosx|\._.*|\.ds_store|thumbs\.db|desktop\.ini|icon\r|~\$.*|\.~.*|\..*\.swp"
    r"|\.ipynb_checkpoints|\.virtual_documents|__pycache__|\.\w+_cache|\.trash(es|-\d+)?"
    r"|\.git(ignore|attributes|keep)?|\.idea|\.vscode|\.linclass-files\.json"
)
_PACKAGES = re.compile(r"\.?venv|site-packages|node_modules")
_MARKS_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}

Parts = tuple[str, ...]


@dataclass
class Sorted:
    """What is set aside is counted, by the path of the file or the folder."""

    work: list[Upload] = field(default_factory=list)
    clutter: Counter[PurePosixPath] = field(default_factory=Counter)
    environments: Counter[PurePosixPath] = field(default_factory=Counter)


def sort_out(uploads: list[Upload]) -> Sorted:
    environments, result = _environments(uploads), Sorted()
    names = {str(upload.path) for upload in uploads}
    for upload in uploads:
        parts = upload.path.parts
        for depth, part in enumerate(parts, 1):
            if _CLUTTER.fullmatch(part):
                result.clutter[PurePosixPath(*parts[:depth])] += 1
                break
            if parts[:depth] in environments:
                result.environments[PurePosixPath(*parts[:depth])] += 1
                break
        else:
            if parts[-1].endswith("~") and str(upload.path)[:-1] in names:  # an editor's backup
                result.clutter[upload.path] += 1
            else:
                result.work.append(upload)
    return result


def _environments(uploads: list[Upload]) -> set[Parts]:
    """Folders of installed packages, but for one in which somebody also keeps their notebook."""
    found = set()
    for upload in uploads:
        parts = upload.path.parts
        for depth, part in enumerate(parts):
            if part in _MARKS_AN_ENVIRONMENT:
                found.add(parts[:depth])
            elif _PACKAGES.fullmatch(part):
                found.add(parts[: depth + 1])
    return found - {upload.path.parts[:-1] for upload in uploads if upload.is_notebook}
