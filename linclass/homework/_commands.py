"""The `linclass homework` commands' arguments."""

import argparse
import math
import os
from pathlib import Path
from typing import Any

from linclass._installation import require_extra


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="action", required=True)

    def command(name: str, summary: str, *, master: bool = True) -> Any:
        added = commands.add_parser(name, help=summary, description=summary)
        if master:
            added.add_argument("master", type=Path, metavar="MASTER", help="the master notebook")
        kind = "DIR" if master else "FILE"
        added.add_argument("--out", type=Path, required=True, metavar=kind, help="where to write")
        return added

    release = command("release", "write the students' notebook, the solution and a Gradescope zip")
    grade = command("grade", "grade a class, or go on from where an earlier run stopped")
    where = "a folder of notebooks, a zip from Canvas or Moodle, or one notebook"
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help=where)
    at_once = "notebooks to run at once (default: %(default)s)"
    grade.add_argument("--jobs", type=_positive, default=min(os.cpu_count() or 1, 4), help=at_once)
    again = "run these students again, or everybody, even if nothing has changed"
    grade.add_argument("--again", nargs="*", metavar="STUDENT", help=again)
    for each in (release, grade):
        limit = "the limit for one cell or one test (default: %(default)s)"
        each.add_argument("--seconds", type=_positive, default=30, help=limit)
        each.add_argument("--megabytes", type=_positive, default=2000, help=limit)
    export = command("export", "fill in a Canvas or Moodle gradebook file", master=False)
    export.add_argument("graded", type=Path, metavar="DIR", help="the folder that `grade` wrote")
    theirs = "the CSV file from Canvas or Moodle"
    export.add_argument("--gradebook", type=Path, required=True, metavar="FILE", help=theirs)
    export.add_argument("--column", metavar="TITLE", help="the column to fill, if it is not clear")
    export.add_argument("--scale", action="store_true", help="convert to the gradebook's maximum")
    command("samples", "write a made-up class's submissions and gradebook, to try these commands")


def run(options: argparse.Namespace) -> None:
    require_extra("homework")
    # Here, so that the other commands start without the extra.
    from linclass.homework import _grade, _gradebook, _release, _runner, _samples

    if options.action == "export":
        _gradebook.export(
            options.graded, options.gradebook, options.out, options.column, options.scale
        )
    elif options.action == "samples":
        _samples.write_samples(options.master, options.out)
    elif options.action == "release":
        _release.release(
            options.master, options.out, _runner.Limits(options.seconds, options.megabytes)
        )
    else:
        limits, jobs = _runner.Limits(options.seconds, options.megabytes), math.ceil(options.jobs)
        _grade.grade(options.master, options.submissions, options.out, limits, jobs, options.again)


def _positive(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")
    return float(text)
