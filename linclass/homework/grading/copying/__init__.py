"""Noticing work that is much like another student's, or like the master's solution."""

from linclass.homework.grading.copying.notices import notice_copies

__all__ = ["notice_copies"]
