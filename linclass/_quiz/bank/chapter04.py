"""The perceptron."""

from itertools import product

from linclass import textbook
from linclass._quiz.bank._tasks import (
    bag,
    draw_task,
    quoted,
    score_working,
    steps,
    vector,
    weight_table,
)
from linclass._quiz.draw import Draw
from linclass._quiz.problem import Choice, Number
from linclass._quiz.question import question
from linclass._quiz.writing import show, table, term
from linclass.textbook import OFFSET, Vector, compute_score, predict

Point = tuple[int, int]


def _opposite_blocks(labels: list[str], words: list[str], second: list[int]) -> Vector:
    """Weights for two labels, in which the first block is minus the second."""
    return {
        (y, word): sign * weight
        for y, sign in zip(labels, (-1, 1), strict=True)
        for word, weight in zip([*words, OFFSET], second, strict=True)
    }


def _separating_rule(low: list[Point], high: list[Point]) -> str | None:
    """A sum with small coefficients that is larger at every high point than at any low one."""
    for a, b in product([1, -1, 0, 2, -2, 3, -3], repeat=2):
        top = max(a * i + b * j for i, j in low)
        if top < min(a * i + b * j for i, j in high):
            return f"${vector([a, b])} \\cdot x > {top + 0.5}$"
    return None


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd cross, away from their ends."""

    def side(p: Point, q: Point, r: Point) -> int:
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


@question(chapter=4, difficulty="easy", minutes=3)
def blocks_that_change(draw: Draw) -> Choice | None:
    """Decide whether the perceptron updates, and which labels' weights it changes."""
    task = draw_task(draw, 4)
    y = draw.choice(task.labels)
    words = task.typical[y][:2]
    theta: Vector = {}
    for word in [*words, OFFSET]:  # in a perceptron, each word's weights add up to zero
        column = [draw.integer(-2, 2) for _ in range(3)]
        weights = draw.shuffled([*column, -sum(column)])
        theta |= {(k, word): weight for k, weight in zip(task.labels, weights, strict=True)}
    x = bag(words, [1, draw.integer(2, 3)])
    scores = [compute_score(x, k, theta) for k in task.labels]
    if scores.count(max(scores)) > 1:
        return None
    y_hat = str(predict(x, task.labels, theta))
    options = {k: f"Those of {y} and {k}" for k in task.labels} | {y: "No weights change"}
    if y_hat == y:
        outcome = f"The prediction is {y}, which is right, so no weights change."
    else:
        outcome = f"The prediction is {y_hat}, which is wrong, so the block of {y} gains the "
        outcome += f"counts and a 1, and the block of {y_hat} loses them."
    return Choice(
        text="Part of the way through training, a perceptron on word counts has these weights."
        + weight_table(theta)
        + f"The next example is the {task.noun} {quoted(draw, x)}, whose true label is {y}. Which "
        "labels' weights change at this step?",
        answer=options[y_hat],
        solution="First predict."
        + steps(f"{k}: {score_working(x, k, theta)}" for k in task.labels)
        + outcome,
        mistakes=[
            (
                option,
                f"That needs {k} to be the prediction, but it scores {score_working(x, k, theta)}, "
                "and another label scores more. Did you use the counts and the offsets?",
            )
            for k, option in options.items()
            if k != y_hat
        ],
    )


@question(chapter=4, difficulty="easy", minutes=2)
def perceptron_learning_rate(draw: Draw) -> Number | None:
    """Predict what a constant learning rate does to a perceptron that starts from zero."""
    task = draw_task(draw, 2)
    words, y, eta = task.words(), draw.choice(task.labels), draw.choice([0.25, 0.5, 2, 4])
    row = [-draw.integer(2, 9), draw.integer(2, 9), draw.choice([-3, -2, -1, 1, 2, 3])]
    theta = _opposite_blocks(task.labels, words, row)
    x = bag(words, draw.sample(range(1, 4), 2))
    scaled: Vector = {}
    textbook.add(scaled, theta, times=eta)
    before, after = compute_score(x, y, theta), compute_score(x, y, scaled)
    return Number(
        text=r"A perceptron on word counts starts from $\theta = 0$, and ends with these weights."
        + weight_table(theta)
        + "You train it again from zero, for as many epochs and with the examples in the same "
        rf"order, but multiply every update by the learning rate $\eta = {eta}$. What score does "
        f"the new model give to the label {y} for the {task.noun} {quoted(draw, x)}?",
        answer=after,
        decimals=2,
        solution=r"At every step the new weights are $\eta$ times the old ones, so the two runs "
        "make the same predictions and the same mistakes. The old score is "
        rf"{score_working(x, y, theta)}. The new one is ${eta} \times {term(before)} = "
        f"{show(after)}$.",
        mistakes=[
            (before, "The predictions stay the same, but the weights and scores are rescaled."),
            (after + (1 - eta) * theta[y, OFFSET], "The offsets are updated and rescaled too."),
            (eta * after, r"Only the weights are multiplied by $\eta$. The counts are not."),
        ],
    )


@question(chapter=4, difficulty="medium", minutes=5)
def two_perceptron_updates(draw: Draw) -> Number | None:
    """Run the perceptron by hand, with three labels and the rule for ties."""
    task = draw_task(draw, 3)
    labels, (y1, y2) = task.labels, draw.shuffled(task.labels[1:])
    words = [task.typical[y1][0], task.typical[y2][0]]
    counts = [[draw.integer(2, 4), draw.integer(0, 1)], [1, draw.integer(2, 4)]]
    examples = [(bag(words, row), k) for row, k in zip(counts, (y1, y2), strict=True)]
    x = bag(words, draw.sample(range(1, 4), 2))
    first, theta = (textbook.perceptron(examples[:n], labels, epochs=1) for n in (1, 2))
    binary = textbook.perceptron([(dict.fromkeys(d, 1), k) for d, k in examples], labels, epochs=1)
    score, after_one = compute_score(x, y1, theta), compute_score(x, y1, first)
    if not score:
        return None
    scores = vector(compute_score(examples[1][0], k, first) for k in labels)
    return Number(
        text=f"A perceptron on word counts, with offsets, has the labels {', '.join(labels)}. Ties "
        r"go to the first in that order. It starts from $\theta = 0$, and sees these two examples "
        "once, in this order."
        + table([task.noun, "label"], [[quoted(draw, d), k] for d, k in examples])
        + f"What score does it then give to the label {y1} for the {task.noun} {quoted(draw, x)}?",
        answer=score,
        decimals=0,
        solution=f"A block lists the weights of *{words[0]}* and *{words[1]}*, and the offset."
        + steps(
            [
                f"Step 1: all scores tie at 0, so it predicts {labels[0]}, which is wrong. The "
                f"block of {y1} gains ${vector([*counts[0], 1])}$, and that of {labels[0]} loses "
                "the same.",
                f"Step 2: the scores are ${scores}$, so it predicts {y1}, which is wrong. The "
                f"block of {y2} gains ${vector([*counts[1], 1])}$, and that of {y1} loses the "
                "same.",
            ]
        )
        + f"The block of {y1} is now ${vector(theta[y1, w] for w in [*words, OFFSET])}$, and its "
        f"score is {score_working(x, y1, theta)}.",
        mistakes=[
            (after_one, f"You missed step 2. It predicts {y1}, so that block changes again."),
            (compute_score(x, y1, binary), "An update uses each word's count, not 1."),
        ],
    )


@question(chapter=4, difficulty="medium", minutes=4)
def averaged_weight(draw: Draw) -> Number | None:
    """Average the perceptron's weights over every step, mistake or not."""
    task = draw_task(draw, 2)
    labels, y = task.labels, draw.choice(task.labels)
    word, examples = task.typical[y][0], []
    for _ in range(draw.integer(5, 7)):
        k = draw.choice(labels)
        count = draw.integer(1, 3) if k == y else draw.integer(0, 1)
        examples.append((bag([word, draw.choice(task.typical[k][1:3])], [count, 1]), k))
    run = [textbook.perceptron(examples[:t], labels, epochs=1) for t in range(len(examples) + 1)]
    guesses = [predict(x, labels, theta) for (x, _), theta in zip(examples, run, strict=False)]
    weights = [theta.get((y, word), 0) for theta in run[1:]]
    on_mistakes = [w for w, g, (_, k) in zip(weights, guesses, examples, strict=True) if g != k]
    if len(set(weights) - {0}) < 2 or not weights[-1] or not sum(weights):
        return None
    mean, total = textbook.averaged_perceptron(examples, labels, epochs=1)[y, word], sum(weights)
    rows = [[quoted(draw, x), k, g] for (x, k), g in zip(examples, guesses, strict=True)]
    return Number(
        text=r"An averaged perceptron on word counts starts from $\theta = 0$. The table shows "
        "every step of its training, in order."
        + table([task.noun, "true label", "prediction"], rows)
        + "It averages as in the book's algorithm. In the averaged weights, what is the weight of "
        f"*{word}* for the label {y}?",
        answer=mean,
        decimals=2,
        solution=f"On a mistake, the weight gains the word's count if the true label is {y}, and "
        f"loses it if the prediction is {y}. After each step it is ${vector(weights)}$. Every step "
        rf"counts, mistake or not, so the mean is ${total}/{len(rows)} \approx {show(mean, 2)}$.",
        mistakes=[
            (weights[-1], "That is the final weight, not the average."),
            (sum(on_mistakes) / len(on_mistakes), "Average over every step, not only mistakes."),
            ((total - weights[-1]) / len(rows), "Add the weights after each step, not before it."),
            (total / (len(rows) + 1), "The zeros before the first step are not in the average."),
        ],
    )


@question(chapter=4, difficulty="hard", minutes=5)
def mistake_bound(draw: Draw) -> Number | None:
    """Find the radius and the margin of a training set, and from them the mistake bound."""
    task = draw_task(draw, 2)
    words, (first, second) = task.words(), task.labels
    row = [-draw.integer(1, 3), draw.integer(1, 3), draw.choice([-1, 1])]
    theta = _opposite_blocks(task.labels, words, row)
    points = draw.sample([p for p in product(range(5), repeat=2) if any(p)], 3)
    leads = [2 * compute_score(bag(words, p), second, theta) for p in points]
    least, longest = min(map(abs, leads)), max(i * i + j * j + 1 for i, j in points)
    length = sum(weight**2 for weight in theta.values())
    if not least or min(leads) * max(leads) > 0 or (bound := 2 * longest * length / least**2) > 60:
        return None
    rows = [[*p, second if lead > 0 else first] for p, lead in zip(points, leads, strict=True)]
    return Number(
        text=f"A training set has three {task.noun}s, with these word counts."
        + table([*words, "label"], rows)
        + r"These weights separate it. Let $\theta^*$ be these weights, rescaled to length 1."
        + weight_table(theta)
        + r"A perceptron with offsets starts from zero. What bound $(R/\gamma)^2$ on its mistakes "
        r"does $\theta^*$ give? Here $R$ is the length of the largest possible update.",
        answer=bound,
        decimals=1,
        solution="An update holds $(x, 1)$ in two blocks. A margin is the true label's score minus "
        "the other score."
        + steps(
            [
                rf"The largest $\lVert (x, 1) \rVert^2$ is {longest}, so $R^2 = {2 * longest}$.",
                f"Before rescaling, the margins are ${vector(map(abs, leads))}$.",
                rf"The six weights have the length $\sqrt{{{length}}}$, so the smallest margin "
                rf"becomes $\gamma = {least}/\sqrt{{{length}}}$.",
            ]
        )
        + rf"The bound is ${2 * longest} \times {length} / {least}^2 \approx {show(bound, 1)}$.",
        mistakes=[
            (bound / 2, r"An update changes two blocks, so $R$ has a factor $\sqrt{2}$."),
            (bound / length, r"Divide the smallest margin by the length of the weights."),
            (bound * (longest - 1) / longest, "An update also holds the offset's constant 1."),
            (4 * bound, "A margin is the difference of two scores, not the true label's score."),
        ],
    )


@question(chapter=4, difficulty="hard", minutes=5)
def example_that_prevents_convergence(draw: Draw) -> Choice | None:
    """Tell from the geometry whether a training set is separable."""
    task = draw_task(draw, 2)
    y, other = draw.shuffled(task.labels)
    grid = [(i, j) for i in range(7) for j in range(7) if i or j]
    a, b = draw.sample([(i, j) for i, j in grid if i <= j], 2)
    c = draw.choice((i, j) for i, j in grid if i > j)
    crossing = [p for p in grid if _cross(a, b, c, p)]
    if not crossing:
        return None
    d = draw.choice(crossing)
    rules: dict[Point, str] = {}
    # So that the answer is not simply the point that looks most like the other label.
    # A separable point beyond it is harder to find, so we try for one more often.
    for sign in draw.choice([(1, 1)] * 3 + [(1, -1)] * 2 + [(-1, -1)]):
        pool = [p for p in grid if 0 < sign * (p[1] - p[0] - d[1] + d[0]) <= 3]
        pool = [p for p in draw.shuffled(pool) if p not in [a, b, c, *crossing, *rules]]
        for p in pool:
            if rule := _separating_rule([a, b], [c, p]):
                rules[p] = rule
                break
        else:
            return None
    return Choice(
        text=f"A training set has three {task.noun}s. Each $x$ holds the counts of "
        f"*{task.typical[y][0]}* and *{task.typical[other][0]}*, in that order."
        + table(["$x$", "label"], [[f"${a}$", other], [f"${b}$", other], [f"${c}$", y]])
        + f"You add one more example with the label {y}, and train a perceptron with offsets, "
        "epoch after epoch. With which example will its weights never stop changing? A sketch will "
        "help.",
        answer=f"$x = {d}$",
        solution="The perceptron converges if a line separates the labels. The segment from "
        f"${c}$ to ${d}$ crosses the segment from ${a}$ to ${b}$. The crossing point would have to "
        f"be on both sides of the line, so with ${d}$ there is no such line. With either of the "
        "other two there is one."
        + steps(f"With ${p}$, predict {y} when {rules[p]}." for p in rules),
        mistakes=[
            (f"$x = {p}$", f"That set is still separable: predict {y} when {rules[p]}.")
            for p in rules
        ],
    )
