"""Chapters 5 and 6: the gradient of one example's loss."""

import math
from functools import partial

from linclass import textbook
from linclass.exercises import _training
from linclass.exercises._judging import Function, Task
from linclass.exercises._tasks.shared import ABSENT_WEIGHT, THREE, TWO, WRONG_FEATURES
from linclass.textbook import (
    Document,
    Label,
    Labels,
    Vector,
    add,
    compute_score,
    feature_function,
    predict,
    probabilities,
)

_THETA = {("en", "la"): -1, ("es", "la"): 1, ("fr", "la"): 0.75, ("fr", "vie"): 2}


def _hinge(
    x: Document,
    y: Label,
    labels: Labels,
    theta: Vector,
    is_active: Function = lambda margin: margin < 1,
    times: tuple[int, int] = (1, -1),
    features: Function = feature_function,
) -> Vector:
    rival = predict(x, [label for label in labels if label != y], theta)
    g: Vector = {}
    if is_active(compute_score(x, y, theta) - compute_score(x, rival, theta)):
        add(g, features(x, rival), times[0])
        add(g, features(x, y), times[1])
    return g


HINGE_SUBGRADIENT = Task(
    right=textbook.hinge_subgradient,
    # The margins are −2, 0.5, 1.75 and −0.5. None is 1, where either answer is a subgradient.
    cases=[
        {"x": {"fun": 1}, "y": "pos", "labels": TWO, "theta": {("neg", "fun"): 2}},
        {"x": {"la": 2}, "y": "es", "labels": THREE, "theta": _THETA},
        {"x": {"la": 1, "vie": 1}, "y": "fr", "labels": THREE, "theta": _THETA},
        {"x": {"la": 2}, "y": "fr", "labels": THREE, "theta": _THETA},
    ],
    mistakes={
        **{partial(_hinge, features=wrong): hint for wrong, hint in WRONG_FEATURES.items()},
        partial(_hinge, is_active=lambda margin: margin < 0): (
            "That is the perceptron's rule. The hinge loss is also above zero for a right answer "
            "whose margin is below 1."
        ),
        partial(_hinge, is_active=lambda margin: True): (
            "An example whose margin is above 1 has no loss, and so its subgradient is zero."
        ),
        partial(_hinge, is_active=lambda margin: margin > 1): (
            "The test is the wrong way round. The loss is above zero when the margin is small."
        ),
        partial(_hinge, is_active=lambda margin: -margin < 1): (
            "The margin has the wrong sign. It is the true label's score minus the rival's."
        ),
        partial(_hinge, times=(-1, 1)): (
            "The sign is wrong. This is the direction of the step, and the step goes against the "
            "subgradient."
        ),
        partial(_hinge, times=(1, 1)): "The two labels' features should have opposite signs.",
        partial(_hinge, times=(0, -1)): "The rival's score is in the loss too. Add its features.",
        partial(_hinge, times=(1, 0)): "The true label's features are missing.",
    },
    errors={KeyError: ABSENT_WEIGHT},
    train=_training.with_gradient,
)


def _logistic(
    x: Document,
    y: Label,
    labels: Labels,
    theta: Vector,
    times: Function = lambda p, true, top: p - true,
    features: Function = feature_function,
) -> Vector:
    """`times` gets a label's probability, and whether it is the true and the predicted one."""
    g: Vector = {}
    for label, p in probabilities(x, labels, theta).items():
        add(g, features(x, label), times(p, label == y, label == predict(x, labels, theta)))
    return g


def _subtracting_in_the_loop(x: Document, y: Label, labels: Labels, theta: Vector) -> Vector:
    return _logistic(x, y, labels, theta, lambda p, true, top: p - len(labels) * true)


LOGISTIC_GRADIENT = Task(
    right=textbook.logistic_gradient,
    cases=[
        {"x": {"fun": 1}, "y": "pos", "labels": TWO, "theta": {}},
        {"x": {"la": 2}, "y": "es", "labels": THREE, "theta": _THETA},
        {"x": {"la": 1, "vie": 1}, "y": "en", "labels": THREE, "theta": _THETA},
    ],
    mistakes={
        **{partial(_logistic, features=wrong): hint for wrong, hint in WRONG_FEATURES.items()},
        partial(_logistic, times=lambda p, true, top: true - p): (
            "The sign is wrong. Observed minus expected is the direction of the step, which goes "
            "against the gradient."
        ),
        partial(_logistic, times=lambda p, true, top: p): (
            "These are the expected features. The observed ones have not been subtracted."
        ),
        partial(_logistic, times=lambda p, true, top: p + true): (
            "The observed features are added. They should be subtracted."
        ),
        partial(_logistic, times=lambda p, true, top: 1 - true): (
            "Each label's features should be multiplied by that label's probability."
        ),
        partial(_logistic, times=lambda p, true, top: (p - 1) * true): (
            "Only the true label has a gradient. The expected features include every label's."
        ),
        partial(_logistic, times=lambda p, true, top: 0): (
            "The gradient is zero. Does the loop use the true label y where it should use label?"
        ),
        partial(_logistic, times=lambda p, true, top: top - true): (
            "That is the perceptron's subgradient. Use every label, with its probability."
        ),
        partial(_logistic, times=lambda p, true, top: math.log(p) - true): (
            "Multiply by the probability itself, not by its logarithm."
        ),
        _subtracting_in_the_loop: (
            "The observed features are subtracted once for every label. Do it after the loop."
        ),
    },
    errors={KeyError: ABSENT_WEIGHT},
    train=_training.with_gradient,
)
