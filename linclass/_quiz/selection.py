"""Choosing questions by chapter, by name, or as a ready-made set."""

import re
from collections import Counter
from difflib import get_close_matches

from linclass._quiz.question import Question
from linclass._tooling.installation import CommandError

_FOR_HOMEWORK = re.compile(r"(hw\d+)-")
_EXAM = [
    "tf-idf-value",
    "accuracy-to-report",
    "what-a-vector-keeps",
    "winning-score",
    "strongest-evidence",
    "smoothed-estimate",
    "naive-bayes-posterior",
    "two-perceptron-updates",
    "averaged-weight",
    "total-loss-from-scores",
    "not-a-support-vector",
    "gradient-block",
    "effect-of-changing-the-scores",
    "soft-threshold-step",
    "which-lambda-drew-the-curve",
    "minibatch-step",
    "diagnose-the-learning-rate",
    "two-blocks-to-a-sigmoid",
    "threshold-from-costs",
    "precision-from-a-matrix",
    "read-a-paired-bootstrap",
]


def ready_made(questions: list[Question]) -> dict[str, list[str]]:
    """Each set's questions. One whose name begins with `hw2-` is in the set `hw2`."""
    sets: dict[str, list[str]] = {}
    for question in questions:
        if found := _FOR_HOMEWORK.match(question.name):
            sets.setdefault(found[1], []).append(question.name)
    return sets | {"exam": _EXAM}


def on_chapters(questions: list[Question]) -> list[Question]:
    """Those that belong to no assignment's quiz."""
    return [question for question in questions if not _FOR_HOMEWORK.match(question.name)]


def select(
    questions: list[Question], set_name: str | None, chapters: list[int], names: list[str]
) -> list[Question]:
    """The set, then the chapters, then the names, with none twice."""
    if twice := [name for name, n in Counter(q.name for q in questions).items() if n > 1]:
        raise CommandError(f"Two questions are called {twice[0]}. Rename your function.")
    by_name, sets = {question.name: question for question in questions}, ready_made(questions)
    if set_name is not None and set_name not in sets:
        raise CommandError(f"There is no set {set_name!r}. Choose from {', '.join(sets)}.")
    chosen = [*sets[set_name]] if set_name else []
    general = on_chapters(questions)
    for chapter in chapters:
        if not (own := [question.name for question in general if question.chapter == chapter]):
            known = ", ".join(map(str, sorted({question.chapter for question in general})))
            raise CommandError(f"Chapter {chapter} has no questions. These have some: {known}.")
        chosen += own
    for name in names:
        if name not in by_name:
            hint = "".join(f"Did you mean {near}? " for near in get_close_matches(name, by_name, 1))
            raise CommandError(f"There is no question {name!r}. {hint}--list shows them all.")
    return [by_name[name] for name in dict.fromkeys(chosen + names)]
