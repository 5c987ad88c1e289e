"""The checks behind "Write the algorithm", the last exercise of each of chapters 1 to 8."""

from collections.abc import Callable

from linclass.exercises._judging import judge
from linclass.exercises._tasks import task_for

__all__ = ["try_out"]


def try_out(function: Callable[..., object]) -> None:
    """Check your function on small cases, and print its mistake or its accuracy on `snippets`.

    The function must have the name that its exercise gives it.

    >>> def count_words(tokens):
    ...     return {token: 1 for token in tokens}
    >>> try_out(count_words)  # doctest: +ELLIPSIS
    Not yet. Every word has the count 1, ...
    """
    print(judge(task_for(function), function).report)
