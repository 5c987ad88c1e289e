"""The L1 penalty leaves most weights at zero, and their columns need not be read at every step."""

from inspect import signature

import numpy as np

from linclass import _fast
from linclass._support.types import Floats, Indices
from linclass.optimize.objective import Objective
from linclass.optimize.progress import Optimizer, Result, Run, inner_run, residual_below
from linclass.optimize.proximal import proximal_gradient

_USUAL = {name: each.default for name, each in signature(proximal_gradient).parameters.items()}


def on_working_set(optimizer: Optimizer) -> Optimizer:
    """The optimizer itself, unless it is proximal descent."""
    return _minimize if _fast.enabled and optimizer is proximal_gradient else optimizer


def _minimize(
    objective: Objective,
    tol: float = _USUAL["tol"],
    max_steps: int = _USUAL["max_steps"],
    *,
    start: Floats | None = None,
) -> Result:
    """Descend on the words that have a weight or are about to get one, and then choose again.

    The history has a record for each choice, and convergence is judged on all the words.
    """
    name = "Proximal gradient descent"
    run = Run(name, objective, start, residual_below(tol), max_steps, trace=False)
    while run.unfinished:
        theta, words = run.theta.copy(), _working_set(run)
        part = objective.with_features(objective.X_by_word[:, words])
        columns, enough = np.append(words, -1), max(tol, run.history[-1].residual / 10)
        with inner_run():
            inner = proximal_gradient(
                part, enough, max_steps - run.steps, start=theta[:, columns], record_every=4
            )
        theta[:, columns] = inner.theta
        run.steps += max(inner.history[-1].steps, 1)
        run.passes += inner.history[-1].passes
        run.record(theta)
    return run.result()


def _working_set(run: Run) -> Indices:
    w, eta = run.theta[:, :-1], 1 / run.objective.column_squares[:-1]
    stepped = run.objective.penalty.shrink(w - eta * run.gradient[:, :-1], eta)
    return np.flatnonzero(np.any((w != 0) | (stepped != 0), axis=0))
