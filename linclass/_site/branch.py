"""As a program, writes into a folder what the branch for Colab and Binder holds."""

import sys
from pathlib import Path

from linclass._site.edition.notebooks import students_edition
from linclass._tooling.address import read_address
from linclass._tooling.installation import SOURCE, CommandError
from linclass._tooling.outputs import write_files

_README = """\
# Linear Classifiers for Text: the students' notebooks

Begin with [00_start_here.ipynb](00_start_here.ipynb).

This branch is generated from `{branch}` whenever the book is published. Make changes there.
"""


def branch_files(source: Path) -> dict[str, bytes]:
    address = read_address(source)
    texts = {"README.md": _README.format(branch=address.branch)}
    if address.repository:  # without it the site has no button for Binder
        texts[".binder/runtime.txt"] = "python-3.11\n"
        requirement = f"linclass[lab] @ git+{address.repository}@{address.branch}\n"
        texts[".binder/requirements.txt"] = requirement
    return students_edition(source, together=False) | {n: t.encode() for n, t in texts.items()}


if __name__ == "__main__":
    try:
        write_files(Path(sys.argv[1]), branch_files(SOURCE), withdraw=True)
    except CommandError as error:
        sys.exit(str(error))
