"""The two kinds of failure: of a command, and of one submission."""

from linclass._tooling.installation import CommandError


class HomeworkError(CommandError):
    """Something that the instructor can mend. The message says what, in one line."""


class Ungradable(Exception):
    """One submission cannot be graded. The message is the reason that its status gives."""
