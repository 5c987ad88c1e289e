"""Where pickles from version 0.1 look for `check`."""

from linclass.homework.student.public_checks import check

__all__ = ["check"]
