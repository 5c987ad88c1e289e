"""A question is a generator of problems, with what an instructor needs in order to choose it."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from linclass._quiz.draw import Draw
from linclass._quiz.problem import Problem
from linclass._quiz.variant import Variant, as_variant

DIFFICULTIES = ["easy", "medium", "hard"]
_PATIENCE = 1000  # draws in a row that give nothing new

Generator = Callable[[Draw], Problem | None]


class BadQuestionError(Exception):
    """A generator did not make the problems that were asked for."""


@dataclass(frozen=True)
class Question:
    name: str
    chapter: int
    objective: str
    difficulty: str
    minutes: int
    generate: Generator

    @property
    def points(self) -> int:
        return self.minutes

    def variants(self, seed: str, n: int, *, practice: bool = False) -> list[Variant]:
        """`n` different variants. Asking for more leaves the first ones as they were."""
        found = list(islice(self.all_variants(seed, practice=practice), n))
        if len(found) < n:
            raise BadQuestionError(
                f"{self.name} gave only {len(found)} of {n} variants. Ask for fewer, or let "
                "it draw from more values. A draw is rejected if it returns None, if a wrong "
                "answer is too near the right one or another, or if the answer never changes."
            )
        return found

    def all_variants(self, seed: str, *, practice: bool = False) -> Iterator[Variant]:
        """Different variants, until it can find no more."""
        found: set[int] = set()
        draw, previous, tries = Draw(f"{self.name}/{seed}"), None, 0
        while tries < _PATIENCE:
            tries += 1
            problem = self.generate(draw)
            if problem is None:
                continue
            if not isinstance(problem, Problem):
                raise BadQuestionError(f"{self.name} must return a Number, a Choice or None.")
            variant = as_variant(problem, draw)
            if variant.is_degenerate or variant.is_for_practice != practice:
                continue
            # Neighbours in an exam must not be able to share a number.
            if variant.fingerprint not in found and (variant.options or variant.key != previous):
                found.add(variant.fingerprint)
                previous, tries = variant.key, 0
                yield variant


def question(*, chapter: int, difficulty: str, minutes: int) -> Callable[[Generator], Question]:
    """Make a function a question. Its docstring is the learning objective.

    The function takes a `Draw`, and returns a `Number` or a `Choice`. If what it drew is no good,
    it returns None, and is called again. That also happens if two of its answers, right or wrong,
    are too near to tell apart. The question's name is the function's, with hyphens.

    Args:
        chapter: The last chapter that a student needs.
        difficulty: "easy", "medium" or "hard".
        minutes: How long it takes on paper. It is worth as many points.
    """
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"difficulty must be one of {DIFFICULTIES}, not {difficulty!r}.")
    for name, value in [("chapter", chapter), ("minutes", minutes)]:
        if not isinstance(value, int) or value < 1:
            raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}.")

    def describe(generate: Generator) -> Question:
        if not (objective := " ".join((inspect.getdoc(generate) or "").split())):
            raise ValueError(f"{generate.__name__} needs a docstring: its learning objective.")
        name = generate.__name__.lower().replace("_", "-")
        return Question(name, chapter, objective, difficulty, minutes, generate)

    return describe


def questions_in(names: Mapping[str, object]) -> list[Question]:
    return [value for value in names.values() if isinstance(value, Question)]
