"""Where pickles from version 0.2 look for `check`."""

from linclass.homework.student.public_checks import check

__all__ = ["check"]
