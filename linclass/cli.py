"""The `linclass` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from linclass import _site
from linclass.homework import _commands
from linclass.homework._errors import HomeworkError


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command that the arguments name. A failure exits with one line that says why."""
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (_site.SiteError, HomeworkError, OSError) as error:
        sys.exit(f"linclass: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _book(options: argparse.Namespace) -> None:
    _site.build(_site.SOURCE, options.out)
    print(f"The book is in {options.out}.", flush=True)
    if not options.no_serve:
        _site.serve(options.out, options.port)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="linclass", description="Linear Classifiers for Text")
    parser.add_argument("--version", action="version", version=f"linclass {version('linclass')}")
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "run every chapter, build the website and serve it"
    book = commands.add_parser("book", help=summary, description=summary)
    book.add_argument(
        "--out",
        type=Path,
        default=Path("_build/html"),
        metavar="DIR",
        help="where to write the site (default: %(default)s)",
    )
    book.add_argument("--no-serve", action="store_true", help="stop after building")
    book.add_argument(
        "--port", type=_port, help="the port to serve on (default: 8000, or any free one)"
    )
    book.set_defaults(run=_book)
    summary = "release, grade and export an assignment"
    homework = commands.add_parser("homework", help=summary, description=summary)
    homework.set_defaults(run=_commands.run)
    _commands.add_commands(homework)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
