"""Pickles every public object that can be pickled, with what it answered then.

Run it once for a release, in that release's clone: `python make_fixture.py FILE.zip`.
"""

import json
import pickle
import sys
import warnings
import zipfile
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from sklearn.pipeline import make_pipeline

import linclass
from linclass import BagOfWords, Learner, LinearSVM, LogisticRegression, losses, optimize
from linclass.datasets import Corpus
from linclass.penalties import L1, L2

WORDS = {"bad": "dull flat slow tired", "good": "warm fun bright sharp"}
CORPUS = Corpus(
    [f"a {a} film , {b} too" for w in WORDS.values() for a in w.split() for b in w.split()],
    [label for label in WORDS for _ in range(16)],
)
NEW = ["Warm and FUN", "so slow, so tired", "a dull but bright, sharp film", ""]


def objects():
    bow = BagOfWords("log", idf=True, normalize=True, ngrams=2)
    X, y = bow.fit_transform(CORPUS.texts), CORPUS.labels
    optimizers = {
        name: getattr(optimize, name)
        for name in ["newton", "lbfgs", "conjugate_gradient", "proximal_gradient", "adagrad"]
    }
    for schedule in [optimize.constant(0.05), optimize.decaying(0.05, 1000)]:
        descent = partial(optimize.gradient_descent, schedule=schedule)
        optimizers[f"gradient_descent {schedule(1000)}"] = descent
    models = {
        "NaiveBayes": linclass.NaiveBayes(0.5),
        "Perceptron": linclass.Perceptron(),
        "averaged Perceptron": linclass.Perceptron(average=True),
        "LinearSVM": LinearSVM(),
        "squared LinearSVM": LinearSVM(loss="squared_hinge"),
        "LogisticRegression": LogisticRegression(warm_start=True),
        "L1 LogisticRegression": LogisticRegression("l1", 0.1),
        "NBSVM": linclass.NBSVM(),
        "default Learner": Learner(losses.logistic, L1(0.1)),
        **{f"{name} Learner": Learner(losses.logistic, L2(1), o) for name, o in optimizers.items()},
    }
    objective = optimize.Objective(X, y, losses.logistic, L2(1))
    result = optimize.newton(objective, trace=True)
    return {f"models/{name}": model.fit(X, y) for name, model in models.items()} | {
        "bow": bow,
        "X": X,
        "pipeline": make_pipeline(BagOfWords(), LogisticRegression()).fit(CORPUS.texts, y),
        "corpus": CORPUS,
        "comparison": linclass.compare(CORPUS, folds=2),
        "explanation": models["NaiveBayes"].explain(NEW[0], bow),
        "objective": objective,
        "result": result,
        "loss values": losses.hinge(result.theta[:, -1:].T, [0]),
        "error": optimize.DivergenceError("overflow"),
    }


def main(path):
    made = objects()
    names = Path("tests/public_names.txt").read_text("utf-8").split()
    answers = {
        name: thing.decision_function(made["bow"].transform(NEW)).tolist()
        for name, thing in made.items()
        if name.startswith("models/")
    }
    answers["pipeline"] = made["pipeline"].predict_proba(NEW).tolist()
    answers["comparison"] = made["comparison"].summary().to_numpy().tolist()
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
        for name, thing in (made | {"names": {n: resolve_name(n) for n in names}}).items():
            archive.writestr(f"{name}.pickle", pickle.dumps(thing))
        archive.writestr("answers.json", json.dumps({"texts": NEW, **answers}))


if __name__ == "__main__":
    warnings.simplefilter("error")
    main(sys.argv[1])
