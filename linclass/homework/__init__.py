"""Homework. Students' notebooks call these; instructors use the `linclass homework` commands."""

from linclass.homework._check import check
from linclass.homework._summary import summary
from linclass.homework._waiting import begin

__all__ = ["begin", "check", "summary"]
