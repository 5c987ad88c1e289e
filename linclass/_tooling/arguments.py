"""What the commands' parsers share."""

import argparse
from pathlib import Path
from typing import Any


def add_command(commands: Any, name: str, summary: str) -> argparse.ArgumentParser:
    """With no abbreviated flags, which a new flag could make ambiguous."""
    return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)


def path(text: str) -> Path:
    return Path(text).expanduser()  # Windows's shells leave a ~ to the program


def positive(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")
    return float(text)


def count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
