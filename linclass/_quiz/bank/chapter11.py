"""The last layer."""

import math
from itertools import pairwise
from statistics import mean, median

import numpy as np

from linclass._quiz.bank._tasks import BLAME, PRAISE, TOPICS, steps
from linclass._quiz.draw import Draw
from linclass._quiz.problem import Choice, Number
from linclass._quiz.question import question
from linclass._quiz.writing import show, table, term


@question(chapter=11, difficulty="easy", minutes=2)
def size_of_a_linear_probe(draw: Draw) -> Number:
    """Count the numbers that a linear probe learns."""
    d, labels = draw.choice([64, 96, 128, 192, 256, 384, 512, 768]), draw.integer(3, 30)
    examples = draw.integer(5, 30) * 100
    return Number(
        text=f"A pretrained encoder turns each support ticket into an embedding of {d} features. "
        f"You keep the encoder fixed, and train an `nn.Linear` layer with a bias on {examples} "
        f"tickets, to choose among {labels} labels. How many numbers does training adjust?",
        answer=labels * (d + 1),
        decimals=0,
        solution=f"The matrix $W$ has a row of {d} weights for each label, and the bias $b$ has "
        rf"one number for each label. That is ${labels} \times {d} + {labels} = "
        f"{labels * (d + 1)}$. The number of examples plays no part.",
        mistakes=[
            (labels * d, "That is the matrix alone. The bias is trained too."),
            (labels * d + 1, "You counted one bias. Each label has its own."),
            (labels * d + d, "The bias has a number for each label, and not for each feature."),
            (d + 1, "That is one label's row and bias. Every label has its own."),
        ],
    )


@question(chapter=11, difficulty="easy", minutes=3)
def lambda_from_weight_decay(draw: Draw) -> Number:
    """Translate PyTorch's weight decay, which goes with a mean loss, to the book's penalty."""
    size, batches = draw.choice([16, 20, 32, 50, 64]), draw.integer(8, 60) * 5
    decay, n = draw.choice([0.0005, 0.001, 0.002, 0.004, 0.005]), size * batches
    return Number(
        text=f"A program trains a linear layer on {n} examples, in batches of {size}. It uses "
        f"`torch.optim.SGD` with `weight_decay={decay}` on the weights, and the default mean loss. "
        r"Which $\lambda$ gives the same minimum in the objective "
        r"$\sum_i \ell_i + \frac{\lambda}{2} \lVert W \rVert^2$?",
        answer=decay * n,
        decimals=2,
        solution="A batch's mean loss estimates the mean over all $N$ examples. Dividing our "
        r"objective by $N$ gives that mean, and a penalty of strength $\lambda / N$, which is "
        rf"`weight_decay`. So $\lambda = {decay} \times {n} = {show(decay * n, 2)}$.",
        mistakes=[
            (decay * size, "You multiplied by the size of a batch. Our sum is over every example."),
            (decay * batches, "You multiplied by the number of batches, and not of examples."),
            (
                2 * decay * n,
                r"No factor of 2 is needed. The penalty's gradient is $\lambda W$, and "
                "`weight_decay` also adds a multiple of $W$ to the gradient.",
            ),
        ],
    )


@question(chapter=11, difficulty="medium", minutes=3)
def gradient_of_a_mean_loss(draw: Draw) -> Number:
    """Predict one number of the gradient that automatic differentiation finds for a batch."""
    asked, other = draw.sample(TOPICS, 2)
    q = np.array(draw.shuffled([1, 0, draw.integer(0, 1)]))
    p = np.array([draw.number(0.1, 0.9) for _ in q])
    h = np.array([draw.choice([-1, 1]) * draw.number(0.2, 0.9) for _ in q])
    each = (p - q) * h
    rows = [[n + 1, asked if q[n] else other, p[n], h[n]] for n in range(3)]
    return Number(
        text="A linear layer gives the logits of an article's topics. The table has a batch of "
        f"three articles, with the probability that each is about {asked}, and its first feature."
        + table(["article", "true topic", "probability", "$h_1$"], rows)
        + "You compute `nn.CrossEntropyLoss`, with its default of the mean, and call "
        f"`backward()`. What is the gradient for the weight of $h_1$ in the row for {asked}?",
        answer=each.mean(),
        decimals=3,
        solution=rf"An article contributes $(p - q) \, h_1$, where $q$ is 1 if it is about {asked} "
        "and 0 if not."
        + steps(
            rf"Article {n + 1}: $({show(p[n])} - {q[n]}) \times {term(h[n])} = {show(each[n])}$"
            for n in range(3)
        )
        + f"The sum is ${show(each.sum())}$, and the mean is ${show(each.mean(), 3)}$.",
        mistakes=[
            (each.sum(), "That is the gradient of the sum. PyTorch divides by the batch's size."),
            (-each.mean(), "The sign is wrong. The gradient is expected minus observed."),
            ((p * h).mean(), "That is the expected feature alone. Subtract the observed one."),
            ((each * q).mean(), "Articles on other topics count too, each with $q = 0$."),
        ],
    )


@question(chapter=11, difficulty="medium", minutes=3)
def log_odds_from_two_rows(draw: Draw) -> Number | None:
    """Read a two-label classifier from two rows of a language model's last layer."""
    good, bad, other = draw.choice(PRAISE), draw.choice(BLAME), draw.choice(["a", "not", "made"])
    rows = {word: [draw.number(-0.9, 0.9) for _ in range(3)] for word in [good, bad, other]}
    h = draw.shuffled([draw.integer(1, 3), -draw.integer(1, 2), draw.choice([0.5, 1.5])])
    w = np.subtract(rows[good], rows[bad])
    z = float(w @ h)
    if not 0.25 < abs(z) < 3:
        return None
    products = " + ".join(rf"{term(a)} \times {term(b)}" for a, b in zip(w, h, strict=True))
    return Number(
        text="A tiny language model has three features, and no offsets in its last layer. These "
        "are three of that layer's many rows, and the features of one prompt."
        + table(
            ["vector", "first", "second", "third"],
            [*([f"row of *{word}*", *rows[word]] for word in sorted(rows)), ["$h(x)$", *h]],
        )
        + f"Divide the probability that the next token is *{good}* by the probability that it is "
        f"*{bad}*. What is the natural log of that ratio?",
        answer=z,
        decimals=2,
        solution="The softmax's denominator cancels, so no other row matters. The row of "
        f"*{good}* minus the row of *{bad}* is $({', '.join(map(show, w))})$. Its dot product "
        f"with $h(x)$ is ${products} = {show(z, 2)}$.",
        mistakes=[
            (-z, f"You subtracted in the wrong order. Begin with the row of *{good}*."),
            (np.dot(rows[good], h), f"That is the logit of *{good}*. Subtract that of *{bad}*."),
            (math.exp(z), "That is the ratio of the probabilities. Take its log."),
        ],
    )


def _listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else f"Only {last}"


@question(chapter=11, difficulty="medium", minutes=3)
def offset_from_the_median(draw: Draw) -> Choice | None:
    """Correct a zero-shot classifier's preference for one word, with no labelled example."""
    good, bad, sign = draw.choice(PRAISE), draw.choice(BLAME), draw.choice([1, -1])
    unlabelled = [sign * z / 10 for z in draw.sample(range(-10, 50), 5)]
    middle, average = median(unlabelled), mean(unlabelled)
    thresholds = sorted([middle, average, 0, -middle])
    gaps = list(pairwise([*thresholds, thresholds[-1] + 1]))
    if min(high - low for low, high in gaps) < 0.35:
        return None
    between = [float(show((low + high) / 2, 1)) for low, high in gaps]
    new = dict(zip("PQRS", draw.shuffled(between), strict=True))

    def above(threshold: float) -> str:
        return _listed([name for name, z in new.items() if z > threshold])

    return Choice(
        text=f"A language model gives each review a number $z$, the log-odds of *{good}* against "
        f"*{bad}* as the next token. Five unlabelled reviews have these values."
        + table(["review", *range(1, 6)], [["$z$", *unlabelled]])
        + "You know that about half of all reviews are positive. So you choose the offset $b$ "
        "that puts the boundary exactly on the third largest of these five values. A review is "
        "called positive when $z + b > 0$. Which of these new reviews are called positive?"
        + table(["review", *new], [["$z$", *new.values()]]),
        answer=above(middle),
        solution=f"The median of the five is ${show(middle)}$, so $b = {show(-middle)}$. A review "
        f"is called positive when $z > {show(middle)}$.",
        mistakes=[
            (above(0), "Those have $z > 0$. You left out the offset."),
            (above(-middle), "The offset has the wrong sign. It is minus the median."),
            (
                above(average),
                "You used the mean. The middle value, in order of size, is the median.",
            ),
        ],
    )


@question(chapter=11, difficulty="hard", minutes=5)
def second_step_of_adam(draw: Draw) -> Number:
    """Follow one weight through Adam's moving averages and their corrections."""
    beta1, beta2 = draw.choice([0.5, 0.6, 0.8]), draw.choice([0.8, 0.9])
    eta, start = draw.choice([0.1, 0.2, 0.4, 0.5]), draw.number(-1, 1)
    g1, g2 = draw.sample([-4, -3, -2, -1, 1, 2, 3, 4, 5], 2)
    m1, v1 = (1 - beta1) * g1, (1 - beta2) * g1**2
    m, v = beta1 * m1 + (1 - beta1) * g2, beta2 * v1 + (1 - beta2) * g2**2
    m_hat, v_hat = m / (1 - beta1**2), v / (1 - beta2**2)
    end = start - eta * m_hat / math.sqrt(v_hat)
    return Number(
        text=rf"Adam has $\eta = {eta}$, $\beta_1 = {beta1}$ and $\beta_2 = {beta2}$, and no "
        f"penalty. Its two moving averages start at zero. One weight's first gradient was ${g1}$, "
        f"and after that step the weight is ${show(start)}$. Its second gradient is ${g2}$. What "
        "is the weight after the second step? Leave out the tiny constant in the denominator.",
        answer=end,
        decimals=3,
        solution="First update the two averages."
        + steps(
            [
                f"After the first step, $m = {show(m1)}$ and $v = {show(v1)}$.",
                rf"Now $m = {beta1} \times {term(m1)} + {show(1 - beta1)} \times {term(g2)} = "
                rf"{show(m)}$ and $v = {beta2} \times {show(v1)} + {show(1 - beta2)} \times "
                f"{g2**2} = {show(v)}$.",
                rf"Divide them by $1 - {beta1}^2$ and $1 - {beta2}^2$, to get ${show(m_hat)}$ and "
                f"${show(v_hat)}$.",
            ]
        )
        + rf"The weight becomes ${show(start)} - {eta} \times {term(m_hat)} / "
        rf"\sqrt{{{show(v_hat)}}} \approx {show(end, 3)}$.",
        mistakes=[
            (start - eta * m / math.sqrt(v), r"You did not divide each average by $1 - \beta^t$."),
            (
                start - eta * g2 / math.sqrt(v_hat),
                "You stepped along the latest gradient. Adam follows its moving average $m$.",
            ),
            (start - eta * m_hat / v_hat, "You left out the square root in the denominator."),
            (2 * start - end, "You added the step. Subtract it, to go against the gradient."),
        ],
    )
