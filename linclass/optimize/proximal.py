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


def _run_proximal(progress: _Progress, record_every: int = 1) -> None:
    objective, theta = progress.objective, progress.theta
    squares, scores = objective._column_squares, objective._scores(theta)
    ahead, scores_ahead, eta, run = theta, scores, 1.0, 0
    while progress.running:
        slope_ahead = objective._losses(scores_ahead, objective.y)[1]
        gradient = objective._chain_rule(slope_ahead)
        last, last_scores = theta, scores
        while True:
            theta = objective._proximal_step(ahead, gradient, eta / squares)
            scores, step = objective._scores(theta), theta - ahead
            values, slope = objective._losses(scores, objective.y)
            progress.passes += 1
            curvature = np.sum((slope - slope_ahead) * (scores - scores_ahead))
            progress.check_finite(float(curvature))
            if eta * curvature <= np.vdot(step, squares * step):
                break
            eta /= 2
        run = run + 1 if np.vdot(step, squares * (theta - last)) > 0 else 0  # uphill: no momentum
        momentum = run / (run + 3)
        ahead = theta + momentum * (theta - last)
        scores_ahead = scores + momentum * (scores - last_scores)  # as scores are linear in θ
        eta *= 1.05
        progress.count_step(theta.view)
        if progress.steps % record_every == 0 or progress.steps == progress.max_steps:
            progress.record(theta, (float(values.sum()), objective._chain_rule(slope)))
