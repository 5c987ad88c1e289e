"""`linclass homework export`."""

import argparse
from typing import Any

from linclass._tooling.arguments import add_command, path
from linclass.homework.commands.arguments import add_grading_folder


def add_to(commands: Any) -> None:
    export = add_command(commands, "export", "fill in a Canvas or Moodle gradebook file")
    add_grading_folder(export)
    export.add_argument("--out", type=path, required=True, metavar="FILE", help="where to write")
    theirs = "the CSV file from Canvas or Moodle"
    export.add_argument("--gradebook", type=path, required=True, metavar="FILE", help=theirs)
    export.add_argument("--column", metavar="TITLE", help="the column to fill, if it is not clear")
    export.add_argument("--scale", action="store_true", help="convert to the gradebook's maximum")
    export.set_defaults(run_homework=_export)


def _export(options: argparse.Namespace) -> None:
    from linclass.homework.grading.gradebook import export

    export(options.graded, options.gradebook, options.out, options.column, options.scale)
