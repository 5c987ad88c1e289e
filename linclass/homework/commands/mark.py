"""`linclass homework merge`."""

import argparse
from typing import Any

from linclass._tooling.arguments import add_command, path
from linclass.homework.commands.arguments import add_grading_folder


def add_to(commands: Any) -> None:
    merge = add_command(commands, "merge", "take in the marks from other markers' copies")
    add_grading_folder(merge)
    merge.add_argument("copies", type=path, nargs="+", metavar="COPY", help="a copy of it")
    merge.set_defaults(run_homework=_merge)


def _merge(options: argparse.Namespace) -> None:
    from linclass.homework.grading.marks.merge import merge

    merge(options.graded, options.copies)
