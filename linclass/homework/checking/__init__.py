"""Judging an answer, in the same way for the student and the grader."""
