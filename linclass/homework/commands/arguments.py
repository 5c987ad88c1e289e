"""The arguments that several of the commands take."""

import argparse

from linclass._tooling.arguments import path


def add_master(command: argparse.ArgumentParser) -> None:
    command.add_argument("master", type=path, metavar="MASTER", help="the master notebook")
    command.add_argument("--out", type=path, required=True, metavar="DIR", help="where to write")


def add_grading_folder(command: argparse.ArgumentParser) -> None:
    command.add_argument("graded", type=path, metavar="DIR", help="the folder that `grade` wrote")
