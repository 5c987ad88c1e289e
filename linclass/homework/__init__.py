"""Homework. Students' notebooks call these; instructors use the `linclass homework` commands."""

from linclass.homework.student.public_checks import check
from linclass.homework.student.summary import summary
from linclass.homework.student.unfinished import begin

__all__ = ["begin", "check", "summary"]
