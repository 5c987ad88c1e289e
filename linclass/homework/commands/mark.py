"""`linclass homework mark` and `merge`."""

import argparse
from typing import Any

from linclass._tooling.arguments import add_command, path, port
from linclass.homework.commands.arguments import add_grading_folder


def add_to(commands: Any) -> None:
    mark = add_command(commands, "mark", "mark the answers in a browser, on this computer")
    add_grading_folder(mark)
    mark.add_argument("--port", type=port, help="the port to serve on (default: a free one)")
    mark.set_defaults(run_homework=_mark)
    merge = add_command(commands, "merge", "take in the marks from other markers' copies")
    add_grading_folder(merge)
    merge.add_argument("copies", type=path, nargs="+", metavar="COPY", help="a copy of it")
    merge.set_defaults(run_homework=_merge)


def _mark(options: argparse.Namespace) -> None:
    from linclass.homework.grading.page.serving import serve

    serve(options.graded, options.port)


def _merge(options: argparse.Namespace) -> None:
    from linclass.homework.grading.marks.merge import merge

    merge(options.graded, options.copies)
