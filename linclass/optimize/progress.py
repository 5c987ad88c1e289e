"""What the optimizers share: a history, a test for convergence, and an honest ending."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from linclass._support.checks import check_count, check_function, check_non_negative
from linclass._support.reporting import report, warn
from linclass._support.types import Floats
from linclass.optimize.objective import Objective


class DivergenceError(ArithmeticError):
    """The objective overflowed, so there are no weights to return."""


class Record(NamedTuple):
    """The objective's value and residual after so many updates and passes over the data."""

    steps: int
    passes: float
    value: float
    residual: float


@dataclass(frozen=True)
class Result:
    """What an optimizer returns.

    Attributes:
        theta: The (K, V + 1) weights found.
        converged: Whether they passed the convergence test.
        history: A `Record` for the start, and for each later look at the objective.
        trace: With `trace=True`, the weights at the start and after every step.
    """

    theta: Floats = field(repr=False)
    converged: bool
    history: list[Record] = field(repr=False)
    trace: list[Floats] = field(repr=False)


ConvergenceTest: TypeAlias = Callable[[list[Record]], bool]
Optimizer: TypeAlias = Callable[..., Result]
_IS_INNER: ContextVar[bool] = ContextVar("is_inner", default=False)


def residual_below(tol: float) -> ConvergenceTest:
    """The usual convergence test: the latest `Objective.residual` is at most `tol`."""
    check_non_negative("tol", tol)
    return _ResidualBelow(tol)


@dataclass(frozen=True)
class _ResidualBelow:
    tol: float

    def __call__(self, history: list[Record]) -> bool:
        return history[-1].residual <= self.tol


@contextmanager
def inner_run() -> Iterator[None]:
    """For an optimizer that is one step of another, which alone reports and warns."""
    before = _IS_INNER.set(True)
    try:
        yield
    finally:
        _IS_INNER.reset(before)


class Run:
    """One run of an optimizer. It begins by recording the starting point."""

    def __init__(
        self,
        name: str,
        objective: Objective,
        start: Floats | None,
        converged: ConvergenceTest | None,
        max_steps: int,
        trace: bool,
    ) -> None:
        check_count("max_steps", max_steps)
        if converged is not None:
            check_function("converged", converged, "residual_below(0.01)")
        theta = np.zeros(objective.shape) if start is None else np.array(start, dtype=float)
        if theta.shape != objective.shape:
            raise ValueError(f"start has shape {theta.shape}, but θ needs {objective.shape}.")
        if not np.isfinite(theta).all():
            raise ValueError("start must be finite, but holds NaN or ±∞.")
        self.name, self.objective, self.test = name, objective, converged
        self.max_steps, self.trace = max_steps, trace
        self.steps, self.passes = 0, 0.0
        self.history: list[Record] = []
        self.path = [theta.copy()] if trace else []
        self.record(theta)

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        """The total loss and its gradient, counted as one pass."""
        self.passes += 1
        return self.objective.total_loss(theta)

    def count_step(self, theta: Floats) -> None:
        self.steps += 1
        if self.trace:
            self.path.append(theta.copy())

    @np.errstate(over="ignore", invalid="ignore")  # overflow is reported as a DivergenceError
    def record(
        self,
        theta: Floats,
        evaluated: tuple[float, Floats] | None = None,
        residual: float | None = None,
    ) -> None:
        """Note where the run stands. A look taken only for the record is not counted as a pass."""
        loss, gradient = evaluated or self.objective.total_loss(theta)
        value = loss + self.objective.penalty.value(theta[:, :-1])
        if residual is None:
            residual = self.objective.residual(theta, gradient)
        self.check_finite(value + residual)
        self.theta, self.gradient = theta, gradient
        self.history.append(Record(self.steps, self.passes, value, residual))
        self.report()

    def report(self) -> None:
        news = f"{self.name}: step {self.steps:,}, residual {self.history[-1].residual:.1e}"
        if isinstance(self.test, _ResidualBelow):
            news += f" (stops at tol={self.test.tol:g}; raise tol to stop sooner)"
        report(None if _IS_INNER.get() else news)

    def check_finite(self, number: float) -> None:
        if not math.isfinite(number):
            raise DivergenceError(
                f"{self.name} diverged: the objective overflowed after {self.steps} steps. "
                "Lower the learning rate η if you set one, or scale the features down."
            )

    @property
    def converged(self) -> bool:
        return self.test is not None and bool(self.test(self.history))

    @property
    def unfinished(self) -> bool:
        return self.steps < self.max_steps and not self.converged

    def result(self) -> Result:
        first, last = self.history[0], self.history[-1]
        # The perceptron loss starts at its minimum, 0, and can only rise.
        if not self.converged and last.value > first.value * (1 + 1e-9) > 0:
            self._warn(
                f"diverged or is oscillating: the objective rose from {first.value:.4g} to "
                f"{last.value:.4g}. Lower the learning rate η."
            )
        elif not self.converged and self.test is not None:
            advice = "Raise max_steps" if self.steps >= self.max_steps else "Try another optimizer"
            self._warn(
                f"stopped short of convergence after {self.steps} steps, with a residual of "
                f"{last.residual:.2g}. {advice}, loosen the tolerance or raise λ."
            )
        return Result(self.theta, self.converged, self.history, self.path)

    def _warn(self, message: str) -> None:
        if not _IS_INNER.get():
            warn(f"{self.name} {message}", ConvergenceWarning)
