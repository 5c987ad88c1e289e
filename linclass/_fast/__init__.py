"""Shortcuts. Without them the package gives the same answers, more slowly.

Three turn an objective into a smaller one, and map the answer back: `two_labels`,
`single_document_words` and `working_set`. Three replace a whole loop: `ngrams`, `perceptron` and
`descent`. The book's appendix "Why it is fast" explains them.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

enabled = True  # False runs the taught code alone, for a test or for a debugger


def shortcut(faster: Callable[..., Any]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Call `faster` in place of the decorated function, unless it returns NotImplemented."""

    def decorate(plain: Callable[P, R]) -> Callable[P, R]:
        @wraps(plain)
        def call(*arguments: P.args, **options: P.kwargs) -> R:
            result = faster(*arguments, **options) if enabled else NotImplemented
            return plain(*arguments, **options) if result is NotImplemented else result

        return call

    return decorate
