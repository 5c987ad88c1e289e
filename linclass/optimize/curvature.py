"""Optimizers that use the objective's curvature as well as its slope. They need a smooth loss."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse.linalg import LinearOperator, cg

from linclass._types import Floats
from linclass.optimize.objective import Objective
from linclass.optimize.progress import Result, _Progress, residual_below


def conjugate_gradient(
    objective: Objective,
    tol: float = 1e-4,
    max_steps: int = 5000,
    *,
    start: Floats | None = None,
    trace: bool = False,
) -> Result:
    """SciPy's non-linear conjugate gradient: each direction mixes the gradient with the last."""
    objective._l2_strength("conjugate_gradient")
    name = "Conjugate gradient"
    progress = _Progress(name, objective, start, residual_below(tol), max_steps, trace)
    _run_scipy(progress, "CG")
    return progress.finish()


def lbfgs(
    objective: Objective,
    tol: float = 1e-5,
    max_steps: int = 5000,
    *,
    start: Floats | None = None,
    trace: bool = False,
) -> Result:
    """SciPy's L-BFGS, which estimates the curvature from the last ten changes in the gradient."""
    objective._l2_strength("lbfgs")
    progress = _Progress("L-BFGS", objective, start, residual_below(tol), max_steps, trace)
    _run_scipy(progress, "L-BFGS-B", ftol=0, maxfun=20 * max_steps)
    return progress.finish()


def newton(
    objective: Objective,
    tol: float = 1e-7,
    max_steps: int = 200,
    *,
    start: Floats | None = None,
    trace: bool = False,
) -> Result:
    """Newton's method: head for the bottom of the quadratic that fits the objective at θ."""
    objective._l2_strength("newton")
    progress = _Progress("Newton's method", objective, start, residual_below(tol), max_steps, trace)
    _run_newton(progress)
    return progress.finish()


def _run_newton(progress: _Progress) -> None:
    evaluated = progress.evaluate(progress.theta)
    while progress.running:
        value, gradient = progress.objective._penalize(progress.theta, evaluated)
        direction = _newton_direction(progress, gradient)
        promised = np.vdot(gradient, direction)
        for eta in 0.5 ** np.arange(60):
            theta = progress.theta + eta * direction
            evaluated = progress.evaluate(theta)
            rise = evaluated[0] + progress.objective.penalty.value(theta[:, :-1]) - value
            if rise <= 0.01 * eta * promised + 1e-13 * abs(value):  # the last term is rounding
                break
        else:
            return
        progress.count_step(theta.view)
        progress.record(theta, evaluated)


def _newton_direction(progress: _Progress, gradient: Floats) -> Floats:
    """Solve H d = −gradient roughly, by conjugate gradient, without ever forming the Hessian H."""
    objective, residual = progress.objective, progress.history[-1].residual
    hessian = objective._hessian(progress.theta)
    # A little extra curvature, fading near the minimum, keeps the step finite where L is flat.
    diagonal = 1e-6 * min(residual, 1) * objective._column_squares
    diagonal[:-1] += objective._l2_strength("newton")

    def hessian_times(flat: Floats) -> Floats:
        """How the gradient changes along v."""
        progress.passes += 1
        v = flat.reshape(objective.shape)
        return (hessian(v) + diagonal * v).ravel()

    size = (gradient.size, gradient.size)
    # Common words curve the objective far more than rare ones; evening that out saves passes.
    typical = np.tile(diagonal + objective._bend * objective._column_squares, len(gradient))
    direction, _ = cg(
        LinearOperator(size, hessian_times, dtype=float),
        -gradient.ravel(),
        M=LinearOperator(size, lambda flat: flat / typical, dtype=float),
        rtol=float(np.clip(np.sqrt(residual), 0.01, 0.1)),
        maxiter=500,
    )
    if not np.vdot(direction, gradient) < 0:  # at a corner the curvature can mislead
        direction = -gradient.ravel() / typical
    return direction.reshape(objective.shape)


def _run_scipy(progress: _Progress, method: str, **options: float) -> None:
    objective = progress.objective
    latest: dict[bytes, tuple[float, Floats]] = {}

    def value_and_gradient(flat: Floats) -> tuple[float, Floats]:
        theta = flat.reshape(objective.shape)
        latest.clear()
        evaluated = latest[flat.tobytes()] = progress.evaluate(theta)
        value, gradient = objective._penalize(theta, evaluated)
        return value, gradient.ravel()

    def after_step(flat: Floats) -> None:
        theta = flat.reshape(objective.shape)
        progress.count_step(theta.view)
        progress.record(theta, latest.get(flat.tobytes()))
        if not progress.running:
            raise StopIteration

    if progress.running:
        options |= {"gtol": 0, "maxiter": progress.max_steps}  # our own test decides when to stop
        flat = progress.theta.ravel()
        minimize(
            value_and_gradient, flat, jac=True, method=method, callback=after_step, options=options
        )
