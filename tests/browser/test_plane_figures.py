"""The figures of a boundary show Python's numbers, by mouse, keyboard and touch."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.optimize import linprog

from linclass import Perceptron, losses, textbook, widgets
from linclass.widgets import _bundle

POINTS = np.array([[4, 1], [2, 4], [4, 3], [0, 2], [2, 0], [1, 5], [3, 2], [2, 3.0]])
Y = np.array([1, 0] * 4)
LOSSES = {
    "zero-one": losses.zero_one,
    "perceptron": losses.perceptron,
    "hinge": losses.hinge,
    "squared hinge": losses.squared_hinge,
}


def second_block(learn, points, steps):
    examples = [({"a": a, "b": b}, y) for (a, b), y in zip(points, Y, strict=True)] * 10
    theta = learn(examples[:steps], [0, 1], epochs=1)
    return [theta.get((1, word), 0) for word in ["a", "b", textbook.OFFSET]]


def test_stepping_and_rewinding_follow_the_textbooks_perceptrons(show):
    reader = show(widgets.PerceptronSteps(POINTS, Y))
    reader.tick("Show the averaged")
    for button, step in [*(("Step", t) for t in range(1, 12)), ("Back", 10), ("Back", 9)]:
        reader.press(button)
        reader.check("θ", second_block(textbook.perceptron, POINTS, step))
        reader.check("average", second_block(textbook.averaged_perceptron, POINTS, step))
    reader.press("Rewind")
    for mistakes in range(1, 5):
        reader.press("Next mistake")
        reader.check("mistakes", mistakes)


def test_playing_runs_to_the_end_and_stops(show):
    reader = show(widgets.PerceptronSteps(POINTS, Y, epochs=1))
    reader.press("Play")
    expect(reader.control("slider", "Step")).to_have_value("8", timeout=60_000)
    expect(reader.control("button", "Play")).to_be_visible(timeout=60_000)
    reader.check("θ", second_block(textbook.perceptron, POINTS, 8))


def touch_drag(reader, name, to):
    session, start = reader.page.context.new_cdp_session(reader.page), reader.centre(name)
    moves = [("touchMove", [place]) for place in np.linspace(start, to, 5)[1:]]
    for kind, places in [("touchStart", [start]), *moves, ("touchEnd", [])]:
        fingers = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


@pytest.mark.parametrize("by", ["mouse", "touch", "keyboard"])
def test_a_point_dragged_among_the_others_makes_them_inseparable(show, firefox, by):
    if firefox and by == "touch":
        pytest.skip("Playwright can drag a finger only in Chromium")
    reader = show(widgets.PerceptronSteps(POINTS, Y, step=80), width=390, has_touch=True)
    assert reader.texts("separable") == ["separable"]
    target = [reader.centre("Point 6")[0], reader.centre("Point 2")[1]]  # (1, 4)
    if by == "keyboard":
        for key in ["ArrowLeft", "ArrowUp"] * 12:
            reader.control("application", "Point 1").press(key)
    else:
        (touch_drag if by == "touch" else type(reader).drag)(reader, "Point 1", target)
    expect(reader.control("application", "Point 1, 1, at (1, 4")).to_be_visible()
    assert reader.texts("separable") == ["not separable"]
    assert reader.page.evaluate("scrollY") == 0
    moved = np.vstack([[1, 4], POINTS[1:]])
    model = Perceptron(shuffle=False).fit(moved, Y)
    reader.check("θ", model.theta_[1])
    reader.check("mistakes", sum(model.mistakes_))
    reader.check("wrong", np.sum(model.predict(moved) != Y))


def test_separability_agrees_with_a_linear_program(new_page):
    page, rng = new_page(), np.random.default_rng(0)
    page.add_script_tag(content=_bundle._joined("figures/perceptron_steps.js"))
    cases = [rng.integers(0, 4, (rng.integers(2, 8), 2)) for _ in range(300)]
    expected = []
    for points in cases:
        signed = np.c_[points, np.ones(len(points))] * (2 * Y[: len(points), None] - 1)
        program = linprog(np.zeros(3), -signed, -np.ones(len(points)), bounds=(None, None))
        expected.append(program.success)
    script = "([cases, y]) => cases.map((points) => separable(points, y))"
    assert page.evaluate(script, [[each.tolist() for each in cases], Y.tolist()]) == expected
    assert (
        page.evaluate(script, [[(each / 2**30).tolist() for each in cases], Y.tolist()]) == expected
    )
    assert 50 < sum(expected) < 250


def totals(w, points, y):
    scores = np.outer(np.c_[points, np.ones(len(y))] @ w, [-0.5, 0.5])
    return {name: loss(scores, y).value.sum() for name, loss in LOSSES.items()}


def test_the_four_losses_are_those_of_the_dragged_boundary(show):
    figure = widgets.FourLosses(POINTS, Y)
    figure.handles = [[2, 1], [1.75, 4]]
    reader = show(figure)
    for _ in range(4):  # to (2, 4): three points now lie on the boundary
        reader.control("application", "Handle 2").press("ArrowRight")
    for length in [0.2, 2]:
        reader.slide_to("Length", str(length))
        for name, total in totals([length, 0, -2 * length], POINTS, Y).items():
            reader.check(name, total)


@pytest.mark.parametrize("name", LOSSES)
def test_minimize_comes_close_to_the_lowest_loss(show, name):
    points, y = np.vstack([POINTS, [4, 0]]), np.append(Y, 0)

    angle, offset = np.random.default_rng(0).uniform(-np.pi, np.pi, (2, 50_000))
    leads = np.c_[np.cos(angle), np.sin(angle)] @ points.T + offset[:, None]
    each = LOSSES[name](np.outer(leads, [-0.5, 0.5]), np.tile(y, len(leads))).value
    lowest = each.reshape(leads.shape).sum(axis=1).min()
    reader = show(widgets.FourLosses(points, y))
    reader.press(f"Minimize the {name} loss")
    assert float(reader.texts(name)[0]) == pytest.approx(lowest, rel=0.03)


@pytest.mark.parametrize(
    ("angle", "shown", "length", "errors"),
    [(0, "1", 1, 0), (90, "1", 1, 0), (0, "10¹¹", 1e11, 0), (-5, "3", 3, 2), (180, "1", 1, 2)],
)
def test_the_turning_boundary_on_the_two_points(show, angle, shown, length, errors):
    points, signs = np.array([[1e-10, 10], [-1e-10, -10]]), np.array([1, -1])
    reader = show(widgets.TurningBoundary(points, signs))
    reader.slide("Angle", angle)
    reader.slide_to("Length", shown)
    margins = signs * (points @ [np.cos(np.radians(angle)), np.sin(np.radians(angle))]) * length
    reader.check("margin", margins)
    reader.check("loss", np.logaddexp(0, -margins).mean())
    reader.check("errors", errors)
