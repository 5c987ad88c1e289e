"""Chapters 4, 7 and 8: steps that change the weights."""

import math
from functools import partial
from itertools import takewhile

from linclass import textbook
from linclass.exercises import _training
from linclass.exercises._judging import Function, Task
from linclass.exercises._tasks.shared import ABSENT_WEIGHT, THREE, TWO, WRONG_FEATURES
from linclass.textbook import (
    OFFSET,
    Examples,
    Labels,
    Vector,
    add,
    feature_function,
    predict,
    soft_threshold,
)

_GO_ON = "Use continue, which skips one weight and goes on to the others."


def _perceptron(
    examples: Examples,
    labels: Labels,
    epochs: int,
    times: tuple[int, int] = (1, -1),
    features: Function = feature_function,
    is_due: Function = lambda y, y_hat: y != y_hat,
    change: Function = add,
) -> Vector:
    theta: Vector = {}
    for x, y in [*examples] * epochs:
        y_hat = predict(x, labels, theta)
        if is_due(y, y_hat):
            change(theta, features(x, y), times[0])
            change(theta, features(x, y_hat), times[1])
    return theta


def _overwrite(theta: Vector, vector: Vector, times: float) -> None:
    theta.update({key: times * value for key, value in vector.items()})


_REVIEWS = [({"fun": 1}, "pos"), ({"no": 1, "fun": 2}, "neg")]
_MESSAGES = [({"the": 1}, "en"), ({"la": 1}, "es"), ({"le": 1}, "fr")]
TRAIN_PERCEPTRON = Task(
    right=textbook.perceptron,
    cases=[
        {"examples": [({"fun": 1}, "pos")], "labels": TWO, "epochs": 1},
        {"examples": _REVIEWS, "labels": TWO, "epochs": 2},
        {"examples": _MESSAGES, "labels": THREE, "epochs": 1},
    ],
    mistakes={
        **{partial(_perceptron, features=wrong): hint for wrong, hint in WRONG_FEATURES.items()},
        partial(_perceptron, times=(1, 0)): (
            "The true label's weights go up, but the predicted label's should also go down."
        ),
        partial(_perceptron, times=(0, -1)): (
            "The predicted label's weights go down, but the true label's should also go up."
        ),
        partial(_perceptron, times=(-1, 1)): (
            "The signs are swapped, so each update makes the same mistake more likely."
        ),
        partial(_perceptron, times=(1, 1)): (
            "Both labels' weights go up. The predicted label's should go down."
        ),
        partial(_perceptron, times=(1, 0), is_due=lambda y, y_hat: True): (
            "This counts the words of every example. The perceptron learns only from a mistake, "
            "and then it also lowers the predicted label's weights."
        ),
        partial(_perceptron, times=(0, 0)): (
            "The weights never change. Update them when y_hat and y differ, and use both labels."
        ),
        partial(_perceptron, change=_overwrite): (
            "An update replaces the old weights. It should be added to them."
        ),
        lambda examples, labels, epochs: textbook.perceptron(examples, labels, 1): (
            "Training stops after one epoch. Is the return inside the loop?"
        ),
    },
    errors={KeyError: ABSENT_WEIGHT},
    train=_training.with_perceptron,
)


def _shrink(
    theta: Vector, threshold: float, shrunk: Function = soft_threshold, spared: str = OFFSET
) -> None:
    theta.update({key: shrunk(z, threshold) for key, z in theta.items() if key[1] != spared})


def _shrink_until_an_offset(theta: Vector, threshold: float) -> None:
    for key in takewhile(lambda key: key[1] != OFFSET, theta):
        theta[key] = soft_threshold(theta[key], threshold)


SHRINK_WEIGHTS = Task(
    right=_shrink,
    cases=[
        {"theta": {("pos", "fun"): 2.0, ("pos", "dull"): -3.0}, "threshold": 0.5},
        {"theta": {("pos", "the"): 0.25, ("neg", "a"): -0.75}, "threshold": 1},
        {"theta": {("pos", OFFSET): 1.5, ("pos", "fun"): 2.0}, "threshold": 0.25},
    ],
    mistakes={
        partial(_shrink, spared=""): "The offset is shrunk too. Offsets are not penalized.",
        _shrink_until_an_offset: f"The loop stops at the first offset. {_GO_ON}",
        partial(_shrink, shrunk=lambda z, t: z * (abs(z) > t)): (
            "Small weights become zero, but the large ones must also move toward zero."
        ),
        partial(_shrink, shrunk=lambda z, t: z - (t if z > 0 else -t)): (
            "A small weight jumps across zero. It should stop there."
        ),
        partial(_shrink, shrunk=lambda z, t: soft_threshold(z, t) or z): (
            "A weight that is nearer to zero than the threshold should become exactly zero."
        ),
        partial(_shrink, shrunk=lambda z, t: max(z - t, 0)): (
            "Every negative weight becomes zero. A large one should only move up toward zero."
        ),
        partial(_shrink, shrunk=lambda z, t: max(abs(z) - t, 0)): (
            "A negative weight loses its sign."
        ),
        partial(_shrink, shrunk=lambda z, t: z - t): (
            "Subtracting moves a negative weight away from zero. The direction depends on its sign."
        ),
        partial(_shrink, shrunk=lambda z, t: z * (1 - t)): (
            "Multiplying by a factor is what L2 does. L1 moves a weight by a fixed distance."
        ),
    },
    errors={RuntimeError: "A loop over a dict may not remove its keys. Set the weight to 0."},
    changes=["theta"],
    train=_training.with_shrinking,
)


def _adagrad(
    theta: Vector,
    G: Vector,
    g: Vector,
    eta: float,
    summed: Function = lambda old, g_k: old + g_k**2,
    step: Function = lambda G_k, g_k: g_k / math.sqrt(G_k),
) -> None:
    for k, g_k in g.items():
        G[k] = summed(G.get(k, 0), g_k)
        if G[k] != 0:
            theta[k] = theta.get(k, 0) - eta * step(G[k], g_k)


def _adagrad_until_a_zero(theta: Vector, G: Vector, g: Vector, eta: float) -> None:
    _adagrad(theta, G, dict(takewhile(lambda item: item[1] != 0, g.items())), eta)


_FUN, _DULL = ("pos", "fun"), ("pos", "dull")
ADAGRAD_STEP = Task(
    right=_adagrad,
    cases=[
        {"theta": {}, "G": {}, "g": {_FUN: 2.0}, "eta": 0.5},
        {"theta": {_FUN: 1.0, _DULL: -2.0}, "G": {_FUN: 9.0}, "g": {_FUN: -4.0}, "eta": 0.5},
        {"theta": {}, "G": {}, "g": {_DULL: 0.0, _FUN: -3.0}, "eta": 1.0},
    ],
    mistakes={
        partial(_adagrad, summed=lambda old, g_k: g_k**2): (
            "G keeps only the latest square. It should be the sum of them all."
        ),
        partial(_adagrad, summed=lambda old, g_k: old + abs(g_k)): (
            "G should add up the squares of the gradients, not their sizes."
        ),
        partial(_adagrad, step=lambda G_k, g_k: g_k / G_k): (
            "Divide by the square root of G, not by G itself."
        ),
        partial(_adagrad, step=lambda G_k, g_k: g_k): (
            "This is a plain gradient step. The rate should be divided by the square root of G."
        ),
        partial(_adagrad, step=lambda G_k, g_k: g_k * math.sqrt(G_k)): (
            "Divide by the square root of G. Multiplying makes a common word's steps larger."
        ),
        partial(_adagrad, step=lambda G_k, g_k: -g_k / math.sqrt(G_k)): (
            "The sign is wrong. A step goes against the gradient."
        ),
        partial(_adagrad, step=lambda G_k, g_k: 1 / math.sqrt(G_k)): (
            "That is the weight's rate. The step is the rate times the gradient."
        ),
        _adagrad_until_a_zero: f"The loop stops at the first zero. {_GO_ON}",
    },
    errors={
        KeyError: "theta and G have no key for a number that is still 0. Use .get(k, 0).",
        ZeroDivisionError: "Add to G before you divide, and leave a weight alone while its G is 0.",
        ValueError: "G has become negative. It should add up the squares of the gradients.",
    },
    changes=["theta", "G"],
    train=_training.with_adagrad,
)
