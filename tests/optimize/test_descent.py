"""The sparse steps of gradient descent and AdaGrad, against plain dense ones."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from linclass import losses
from linclass.optimize import (
    Objective,
    adagrad,
    batches,
    constant,
    decaying,
    gradient_descent,
    stochastic,
)
from linclass.penalties import L2

pytestmark = pytest.mark.filterwarnings("ignore:.*is oscillating")  # any rate must step correctly


def in_order(N, B, steps):
    parts = np.array_split(np.arange(N), B)
    return [parts[t % B] for t in range(steps)]


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("B", [1, 7, 60])
@pytest.mark.parametrize(
    "decay",
    [0, 0.01, 0.9, 1, 1.5],
    ids=["no penalty", "mild", "scale underflows", "scale is zero", "scale is negative"],
)
def test_lazily_scaled_steps_equal_dense_ones(make_counts, logistic_gradient, decay, B, offset):
    X, y = make_counts(3)
    eta = 1 / 128
    lam = decay * B / eta
    theta = start = np.random.default_rng(0).normal(size=(3, 9)) * ([1] * 8 + [offset])
    path = [start]
    for t, rows in enumerate(in_order(len(y), B, steps=70)):
        gradient = logistic_gradient(theta, X[rows], y[rows]) * ([1] * 8 + [offset])
        theta = theta - eta / (1 + t / 500) * (gradient + lam / B * theta * ([1] * 8 + [0]))
        path.append(theta)
    objective = Objective(X, y, losses.logistic, L2(lam), offset)
    schedule, batcher = decaying(eta, 500), batches(B, shuffle=False)
    result = gradient_descent(objective, schedule, batcher, None, 70, start=start, trace=True)
    assert_allclose(result.trace, path, atol=1e-10)
    assert_allclose(result.theta, theta, atol=1e-10)


@pytest.mark.parametrize("lam", [0, 2])
@pytest.mark.parametrize("B", [1, 7, 60])
def test_adagrad_steps_equal_dense_ones(make_counts, logistic_gradient, B, lam):
    X, y = make_counts(3)
    theta = start = np.random.default_rng(0).normal(size=(3, 9))
    squares = 0
    for rows in in_order(len(y), B, steps=70):
        share = np.append((X[rows] != 0).sum(axis=0) / (X != 0).sum(axis=0), 0)
        gradient = logistic_gradient(theta, X[rows], y[rows]) + lam * share * theta
        squares += gradient**2
        theta = theta - 0.2 * gradient / (np.sqrt(squares) + 1e-8)
    objective = Objective(X, y, losses.logistic, L2(lam))
    result = adagrad(objective, 0.2, batches(B, shuffle=False), None, 70, start=start)
    assert_allclose(result.theta, theta, atol=1e-10)


@pytest.mark.parametrize(("optimizer", "rate"), [(gradient_descent, constant(0.1)), (adagrad, 0.1)])
class TestStochastic:
    def test_the_seed_decides_the_run(self, optimizer, rate, counts):
        objective = Objective(*counts, losses.logistic)
        first, again, other = (
            optimizer(objective, rate, stochastic(), None, 20, random_state=seed).theta
            for seed in (1, 1, 2)
        )
        assert_array_equal(first, again)
        assert not np.allclose(first, other)

    def test_the_history_has_a_record_a_pass_and_one_at_the_limit(self, optimizer, rate, counts):
        history = optimizer(Objective(*counts, losses.logistic), rate, batches(4), None, 10).history
        assert [record[:2] for record in history] == [(0, 0), (4, 1), (8, 2), (10, 2.5)]

    def test_a_convergence_test_of_ones_own_ends_the_run(self, optimizer, rate, counts):
        objective = Objective(*counts, losses.logistic)
        result = optimizer(objective, rate, batches(4), lambda history: len(history) == 3)
        assert (result.converged, result.history[-1].steps) == (True, 8)

    def test_a_step_makes_no_array_as_long_as_the_vocabulary(self, optimizer, rate):
        V, peaks = 100_000, []

        def watched_loss(scores, y):
            if len(y) == 1:  # how far memory rose, since the last step, above what is held now
                held, peak = tracemalloc.get_traced_memory()
                peaks.append(peak - held)
                tracemalloc.reset_peak()
            return losses.logistic(scores, y)

        objective = Objective(sparse.eye(10, V), [0, 1] * 5, watched_loss, L2(1))
        tracemalloc.start()
        try:
            optimizer(objective, rate, stochastic(), None, 10)
        finally:
            tracemalloc.stop()
        assert max(peaks[1:]) < V


@pytest.mark.parametrize("lam", [0, 1])
def test_adagrad_on_one_batch_leaves_an_empty_columns_weights_at_zero(lam):
    objective = Objective([[1, 0, 0], [0, 1, 0]], [0, 1], losses.logistic, L2(lam))
    result = adagrad(objective, batcher=batches(1))
    assert result.converged
    assert result.theta[:, 2].tolist() == [0, 0]
    assert result.theta[0, 0] > 0 > result.theta[0, 1]
