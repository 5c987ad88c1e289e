"""Proximal gradient descent, for penalties with a corner."""

import numpy as np

from linclass._types import Floats
from linclass.optimize.objective import Objective
from linclass.optimize.progress import Result, _Progress, residual_below


def proximal_gradient(
    objective: Objective,
    tol: float = 1e-6,
    max_steps: int = 20_000,
    *,
    start: Floats | None = None,
    trace: bool = False,
) -> Result:
    """Take a gradient step on the loss, then let the penalty shrink the result.

    With L1 the shrinking is soft-thresholding, so weights land exactly on zero. Three things make
    it quick: rare words take longer steps than common ones, the rate is halved whenever a step
    overshoots, and each step starts a little further along the line of the last (as in FISTA).
    """
    name = "Proximal gradient descent"
    progress = _Progress(name, objective, start, residual_below(tol), max_steps, trace)
    _run_proximal(progress)
    return progress.finish()


def _run_proximal(progress: _Progress) -> None:
    objective = progress.objective
    squares = objective._column_squares
    ahead, eta, run = progress.theta, 1.0, 0
    while progress.running:
        gradient = progress.evaluate(ahead)[1] if run else progress.gradient
        while True:
            theta = objective._proximal_step(ahead, gradient, eta / squares)
            evaluated = progress.evaluate(theta)
            step = theta - ahead
            curvature = np.vdot(evaluated[1] - gradient, step)
            progress.check_finite(float(curvature))
            if eta * curvature <= np.vdot(step, squares * step):
                break
            eta /= 2
        moved = theta - progress.theta
        run = run + 1 if np.vdot(step, squares * moved) > 0 else 0  # uphill: drop the momentum
        ahead = theta + run / (run + 3) * moved
        eta *= 1.05
        progress.count_step(theta.view)
        progress.record(theta, evaluated)
