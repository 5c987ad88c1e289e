"""`linclass homework export`."""

import argparse
import re
from dataclasses import fields
from typing import Any

from linclass._tooling.arguments import add_command, path
from linclass.homework.commands.arguments import add_grading_folder


def add_to(commands: Any) -> None:
    export = add_command(commands, "export", "write the marks and feedback for Canvas or Moodle")
    add_grading_folder(export)
    add = export.add_argument
    add("--gradebook", type=path, metavar="FILE", help="the CSV file from Canvas or Moodle")
    add("--out", type=path, metavar="FILE", help="where to write it, filled in")
    add("--feedback", type=path, metavar="FILE.zip", help="where to write the feedback to upload")
    add("--column", metavar="TITLE", help="the column to fill, if it is not clear")
    add("--scale", action="store_true", help="convert to the gradebook's maximum")
    add("--groups", type=path, metavar="FILE", help="Canvas's CSV file of the groups' members")
    add(
        "--late-penalty",
        type=_share,
        metavar="10%",
        help="the share of its points that late work loses; it is remembered, and 0%% removes it",
    )
    add(
        "--waive",
        action="append",
        default=[],
        metavar="STUDENT",
        help="do not count this student as late; it is remembered, and can be repeated",
    )
    export.set_defaults(run_homework=_export)


def _share(text: str) -> float:
    """Without the sign, 0.5 could be half or half a per cent, and 10 could be points."""
    match = re.fullmatch(r"(\d+(?:[.,]\d+)?) ?[%％]|(0)", text.strip())
    if not match or (percent := float((match[1] or match[2]).replace(",", "."))) > 100:
        raise argparse.ArgumentTypeError(f"must be from 0% to 100%, with the sign, not {text!r}")
    return percent / 100


def _export(options: argparse.Namespace) -> None:
    from linclass.homework.grading.export.export_class import Request, export

    given = {each.name: getattr(options, each.name) for each in fields(Request)}
    export(options.graded, Request(**given))
