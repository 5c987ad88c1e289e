"""Each question is solved again from what the student sees, without linclass."""

import re

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax


def test_size_of_a_linear_probe(solves):
    def solve(sheet):
        d, labels = sheet.find(r"of (\d+) features"), sheet.find(r"among (\d+) labels")
        return np.zeros((int(labels), int(d))).size + np.zeros(int(labels)).size

    solves("size-of-a-linear-probe", solve)


def test_lambda_from_weight_decay(solves):
    def solve(sheet):
        n, decay = sheet.find(r"on (\d+) examples"), sheet.find(r"weight_decay=([\d.]+)")
        w = 0.0
        for _ in range(60):  # PyTorch's steps, where every example's loss is (w - 1)² / 2
            w -= 0.5 * ((w - 1) + decay * w)
        return n * (1 - w) / w  # at which our objective is flat there

    solves("lambda-from-weight-decay", solve)


def test_gradient_of_a_mean_loss(solves):
    def solve(sheet):
        asked = sheet.find(r"row for (\w+)")

        def loss(change):
            return -np.mean(
                [
                    log_softmax([np.log(p) + change * h, np.log(1 - p)])[int(topic != asked)]
                    for _, topic, p, h in sheet.tables[0][1:]
                ]
            )

        return (loss(1e-5) - loss(-1e-5)) / 2e-5

    solves("gradient-of-a-mean-loss", solve)


def test_log_odds_from_two_rows(solves):
    def solve(sheet):
        _, *rows, (_, *h) = sheet.tables[0]
        logs = log_softmax([np.dot(row[1:], h) for row in rows])
        by_word = {row[0].split("*")[1]: log for row, log in zip(rows, logs, strict=True)}
        good, bad = sheet.find(r"token is \*(\w+)\* by .* it is \*(\w+)\*")
        return by_word[good] - by_word[bad]

    solves("log-odds-from-two-rows", solve)


def test_offset_from_the_median(solves):
    def solve(sheet):
        (_, (_, *unlabelled)), ((_, *names), (_, *new)) = sheet.tables
        b = minimize_scalar(lambda b: np.abs(np.add(unlabelled, b)).sum()).x
        assert sorted(np.add(unlabelled, b))[2] == pytest.approx(0, abs=1e-4)
        positive = [name for name, z in zip(names, new, strict=True) if z + b > 0]
        (option,) = [each for each in sheet.options if re.findall("[PQRS]", each) == positive]
        return option

    solves("offset-from-the-median", solve)


def test_second_step_of_adam(solves):
    def solve(sheet):
        eta, beta1, beta2 = sheet.find(r"\\eta = (.*?)\$.*?_1 = (.*?)\$.*?_2 = (.*?)\$")
        first, start, second = sheet.find(r"was \$(.*?)\$.*?is \$(.*?)\$.*?is \$(.*?)\$")
        g = np.array([first, second])
        # The corrected averages are weighted means, in which the older gradient counts β times.
        m, v = np.average(g, weights=[beta1, 1]), np.average(g**2, weights=[beta2, 1])
        return start - eta * m / np.sqrt(v)

    solves("second-step-of-adam", solve)
