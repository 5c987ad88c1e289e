"""Keeping a notebook's stricter settings out of the checks, which were not written for them."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def usual_settings() -> Iterator[None]:
    """An underflow or a warning is no error here, whatever the student asked for in debugging."""
    with ExitStack() as stack:
        # Not imported above, since every command loads this module, `linclass --help` too.
        if numpy := sys.modules.get("numpy"):
            stack.enter_context(numpy.errstate(all="warn", under="ignore"))
        if special := sys.modules.get("scipy.special"):
            stack.enter_context(special.errstate(all="ignore"))
        stack.enter_context(warnings.catch_warnings())
        warnings.filters = [rule for rule in warnings.filters if rule[0] != "error"]
        yield
