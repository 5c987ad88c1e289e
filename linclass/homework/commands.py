"""The `linclass homework` commands' arguments."""

import argparse
from typing import Any

from linclass._tooling.arguments import add_command, count, path, positive
from linclass._tooling.installation import WORKERS, require_extra
from linclass.homework.running.limits import GRADESCOPE, Limits


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="action", required=True)

    def command(name: str, summary: str, *, master: bool = True) -> Any:
        added = add_command(commands, name, summary)
        if master:
            added.add_argument("master", type=path, metavar="MASTER", help="the master notebook")
        kind = "DIR" if master else "FILE"
        added.add_argument("--out", type=path, required=True, metavar=kind, help="where to write")
        return added

    release = command("release", "write the students' notebook, the solution and a Gradescope zip")
    grade = command("grade", "grade a class, or go on from where an earlier run stopped")
    where = "a folder of notebooks, a zip from Canvas or Moodle, or one notebook"
    grade.add_argument("submissions", type=path, metavar="SUBMISSIONS", help=where)
    at_once = "notebooks to run at once (default: %(default)s)"
    grade.add_argument("--jobs", type=count, default=WORKERS, help=at_once)
    again = grade.add_mutually_exclusive_group()
    one = "run this student again, even if nothing has changed; may be repeated"
    again.add_argument("--again", action="append", metavar="STUDENT", help=one)
    everybody = "run everybody again"
    again.add_argument("--all-again", action="store_const", const=[], dest="again", help=everybody)
    for each, usual in [(release, GRADESCOPE), (grade, Limits())]:
        limit = "the limit for one cell or one test (default: %(default)s)"
        each.add_argument("--seconds", type=positive, default=usual.seconds, help=limit)
        each.add_argument("--megabytes", type=positive, default=usual.megabytes, help=limit)
    export = command("export", "fill in a Canvas or Moodle gradebook file", master=False)
    export.add_argument("graded", type=path, metavar="DIR", help="the folder that `grade` wrote")
    theirs = "the CSV file from Canvas or Moodle"
    export.add_argument("--gradebook", type=path, required=True, metavar="FILE", help=theirs)
    export.add_argument("--column", metavar="TITLE", help="the column to fill, if it is not clear")
    export.add_argument("--scale", action="store_true", help="convert to the gradebook's maximum")
    command("samples", "write a made-up class's submissions and gradebook, to try these commands")


def run(options: argparse.Namespace) -> None:
    require_extra("homework")
    # Here, so that the other commands start without the extra.
    from linclass.homework.authoring import release, sample_class
    from linclass.homework.grading import grade_class, gradebook

    if options.action == "export":
        gradebook.export(
            options.graded, options.gradebook, options.out, options.column, options.scale
        )
    elif options.action == "samples":
        sample_class.write_samples(options.master, options.out)
    elif options.action == "release":
        release.release(options.master, options.out, Limits(options.seconds, options.megabytes))
    else:
        limits, jobs = Limits(options.seconds, options.megabytes), options.jobs
        grade_class.grade(
            options.master, options.submissions, options.out, limits, jobs, options.again
        )
