"""Small seeded problems, and references that owe nothing to the package."""

import html
import json
import re
from itertools import pairwise
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest

from linclass import LinearSVM, LogisticRegression, NaiveBayes, Perceptron

collect_ignore = ["installed"]  # they need a package index: `make test-installed`


@pytest.fixture
def make_counts():
    """A function that draws word counts and labels 0 … K − 1, too noisy to be separable."""

    def draw(K, N=60, V=8, seed=0):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.append(np.arange(N - 10) % K, [0] * 10))  # so that offsets matter
        rates = rng.uniform(0.2, 1.2, size=(K, V))
        X = rng.poisson(rates[y]).astype(float)
        X[:K], y[:K] = X[0], np.arange(K)  # one document under every label
        X[-1] = 0  # and an empty one
        return X, y

    return draw


@pytest.fixture(params=[2, 3], ids=["two labels", "three labels"])
def counts(request, make_counts):
    return make_counts(request.param)


@pytest.fixture
def reviews():
    texts = ["a good film", "good good fun", "fun and good", "a dull film", "dull and bad"]
    return texts, ["pos", "pos", "pos", "neg", "neg"]


@pytest.fixture(params=[NaiveBayes, Perceptron, LinearSVM, LogisticRegression])
def classifier(request):
    return request.param()


@pytest.fixture
def finite_differences():
    """A function that estimates the gradient of f at a point by central differences."""

    def estimate(f, point, h=1e-6):
        gradient = np.zeros(point.shape)
        for position in np.ndindex(point.shape):
            step = np.zeros(point.shape)
            step[position] = h
            gradient[position] = (f(point + step) - f(point - step)) / (2 * h)
        return gradient

    return estimate


@pytest.fixture
def logistic_gradient():
    """A function for the gradient of the summed logistic loss, on dense arrays."""

    def gradient(theta, X, y):
        X = np.column_stack([X, np.ones(len(X))])
        p = np.exp(X @ theta.T)
        p /= p.sum(axis=1, keepdims=True)
        return (p - np.eye(len(theta))[y]).T @ X

    return gradient


@pytest.fixture(scope="session")
def leaks(pytestconfig):
    """A function that lists the solutions, rubrics, keys and hidden tests found in a file."""
    # Here, because `make test-neural` loads this file without the homework extra.
    from linclass.homework.authoring.master import read_master

    secrets = set()
    for pattern in ["homework/*.md", "activities/keys/*.md"]:
        for path in pytestconfig.rootpath.glob(pattern):
            # Its longest stretch of words that no template or formula changes.
            secrets.add(max(re.split(r"[{}$|\n]", path.read_text("utf-8")), key=len))
    for path in pytestconfig.rootpath.glob("homework/hw*.ipynb"):
        master = read_master(path)
        secrets |= {question.rubric[:150] for question in master.written}
        for cell in nbformat.read(path, as_version=4).cells:
            secrets |= set(re.findall(r"(?s)# BEGIN SOLUTION\n(.+?)# END SOLUTION", cell.source))
            if cell.source.startswith("# HIDDEN"):
                secrets.add(re.search(r"def \w+\(", cell.source)[0])

    def squeezed(text):
        """Letters and digits alone, which highlighting, escaping and reformatting leave be."""
        return re.sub(r"[\W_]", "", text)

    def find(name, content):
        text = content.decode(errors="replace")
        if name.endswith(".html"):
            text = html.unescape(re.sub("<[^>]*>", "", text))
        elif name.endswith(".ipynb"):
            text = " ".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
        text = squeezed(text)
        return [secret for secret in secrets if squeezed(secret) in text]

    return find


@pytest.fixture(scope="session")
def tasks(pytestconfig):
    """Each chapter's "Write the algorithm", by the name of its function."""
    found = {}
    for path in sorted(pytestconfig.rootpath.glob("book/*.ipynb")):
        for cell, after in pairwise(nbformat.read(path, as_version=4).cells):
            if listing := re.search(r"(?s):class: in-page\n.*?```python\n(.*?)\n```", cell.source):
                found[re.search(r"try_out\((\w+)\)", listing[1])[1]] = SimpleNamespace(
                    page=f"book/{path.stem}",
                    starter=listing[1],
                    solution=after.source,
                    printed="".join(output.text for output in after.outputs),
                )
    return found
