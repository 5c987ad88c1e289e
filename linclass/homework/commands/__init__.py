"""The `linclass homework` commands' arguments.

Each imports what it runs only when it is run, so that the others start without the homework extra.
"""

import argparse

from linclass._tooling.installation import require_extra
from linclass.homework.commands import export, grade, mark, release


def add_commands(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(required=True, dest="action")
    for module in (release, grade, mark, export):
        module.add_to(commands)


def run(options: argparse.Namespace) -> None:
    require_extra("homework")
    options.run_homework(options)
