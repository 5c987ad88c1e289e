"""Penalties on the word weights w. The offsets never reach them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from linclass._support.checks import check_non_negative
from linclass._support.types import Floats

__all__ = ["L1", "L2", "Penalty"]


class Penalty(Protocol):
    """What an objective needs from a penalty. Any object with these three methods will do."""

    def value(self, w: Floats) -> float:
        """The amount added to the objective."""

    def gradient(self, w: Floats) -> Floats:
        """The gradient of that amount, or a subgradient where it has a corner."""

    def shrink(self, w: Floats, eta: Floats | float) -> Floats:
        """The proximal step: the u that minimizes value(u) + Σ (u − w)²/(2η)."""


@dataclass(frozen=True)
class L2:
    """(λ/2)‖w‖², from a Gaussian prior with variance 1/λ."""

    lam: float

    def __post_init__(self) -> None:
        check_non_negative("lam (λ)", self.lam)

    def value(self, w: Floats) -> float:
        return float(self.lam / 2 * np.sum(w**2))

    def gradient(self, w: Floats) -> Floats:
        return self.lam * w

    def shrink(self, w: Floats, eta: Floats | float) -> Floats:
        """Divide every weight by 1 + ηλ."""
        return w / (1 + eta * self.lam)


@dataclass(frozen=True)
class L1:
    """λ‖w‖₁, from a Laplace prior with scale 1/λ."""

    lam: float

    def __post_init__(self) -> None:
        check_non_negative("lam (λ)", self.lam)

    def value(self, w: Floats) -> float:
        return float(self.lam * np.sum(np.abs(w)))

    def gradient(self, w: Floats) -> Floats:
        return self.lam * np.sign(w)

    def shrink(self, w: Floats, eta: Floats | float) -> Floats:
        """Soft-thresholding: move every weight ηλ toward zero, and stop there."""
        return w - np.clip(w, -eta * self.lam, eta * self.lam)
