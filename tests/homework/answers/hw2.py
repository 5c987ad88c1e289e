"""Other answers to homework 2: right, wrong, and handed to a library."""

from collections import Counter

import numpy as np
from scipy.special import log_softmax, logsumexp, softmax
from sklearn.metrics import recall_score
from sklearn.naive_bayes import BernoulliNB, ComplementNB

from linclass import BagOfWords, NaiveBayes


def _tokens(documents, labels, label):
    """The label's tokens, and the whole vocabulary."""
    own = [t for tokens, y in zip(documents, labels, strict=True) if y == label for t in tokens]
    return own, set().union(*documents)


def _sums(X, y):
    return np.eye(max(y) + 1)[y].T @ X.toarray()


def q1_right():
    def word_probabilities(documents, labels, label, alpha):
        own, vocabulary = _tokens(documents, labels, label)
        smoothed = Counter(dict.fromkeys(vocabulary, alpha))
        smoothed.update(own)
        total = smoothed.total()
        return Counter({word: count / total for word, count in smoothed.items()})

    return locals()


def q1_wrong_vocabulary():
    """your denominator smooths over this label's words only"""

    def word_probabilities(documents, labels, label, alpha):
        own, vocabulary = _tokens(documents, labels, label)
        total = len(own) + alpha * len(set(own))
        return {word: (own.count(word) + alpha) / total for word in vocabulary}

    return locals()


def q1_wrong_one_alpha():
    """You add α to the denominator once"""

    def word_probabilities(documents, labels, label, alpha):
        own, vocabulary = _tokens(documents, labels, label)
        return {word: (own.count(word) + alpha) / (len(own) + alpha) for word in vocabulary}

    return locals()


def q1_wrong_add_one():
    """The denominator must grow by α for every word"""

    def word_probabilities(documents, labels, label, alpha):
        own, vocabulary = _tokens(documents, labels, label)
        total = len(own) + len(vocabulary)
        return {word: (own.count(word) + alpha) / total for word in vocabulary}

    return locals()


def q1_library():
    def word_probabilities(documents, labels, label, alpha):
        bow = BagOfWords(tokenizer=str.split)
        model = NaiveBayes(alpha).fit(bow.fit_transform([" ".join(d) for d in documents]), labels)
        phi = np.exp(model.theta_[list(model.classes_).index(label), :-1])
        return dict(zip(bow.vocabulary_, phi, strict=True))

    return locals()


def q2_right():
    def log_posteriors(scores):
        return log_softmax(scores, axis=1)

    def log_doubt(scores):
        return [logsumexp(np.delete(row, row.argmax())) - logsumexp(row) for row in scores]

    return locals()


def q2_wrong_one_shift():
    """Shift each row by a number of its own"""

    def log_posteriors(scores):
        p = np.exp(scores - scores.max())
        return np.log(p / p.sum(axis=1, keepdims=True))

    return locals()


def q2_wrong_log_of_zero():
    """You turn a tiny posterior into zero"""

    def log_posteriors(scores):
        return np.log(softmax(scores, axis=1))

    return locals()


def q2_wrong_subtracts():
    """Find it without subtracting from 1"""

    def log_doubt(scores):
        return np.log1p(-softmax(scores, axis=1).max(axis=1))

    return locals()


def q2_wrong_ties():
    """you must leave out only one of them"""

    def log_doubt(scores):
        losers = np.where(scores == scores.max(axis=1, keepdims=True), -np.inf, scores)
        return logsumexp(losers, axis=1) - logsumexp(scores, axis=1)

    return locals()


def q2_library():
    from sklearn.utils import extmath

    def log_posteriors(scores):
        return np.log(extmath.softmax(scores))

    return locals()


def _bernoulli(X, y, alpha, outcomes=2):
    sizes = np.bincount(y)
    return (_sums(X, y) + alpha) / (sizes[:, None] + outcomes * alpha), sizes / len(y)


def _log_odds(pi, mu):
    return np.c_[np.log(pi / (1 - pi)), np.log(mu) + np.log(1 - pi).sum(axis=1)]


def q5_right():
    def bernoulli_weights(X, y, alpha):
        rows = []
        for k in sorted(set(y)):
            own = X.toarray()[y == k]
            present, absent = (own > 0).sum(axis=0) + alpha, (own == 0).sum(axis=0) + alpha
            empty = np.log(np.mean(y == k)) + np.log(absent / (present + absent)).sum()
            rows.append([*np.log(present / absent), empty])
        return rows

    return locals()


def q5_wrong_counts():
    """Count the documents that contain a word"""

    def bernoulli_weights(X, y, alpha):
        return _log_odds(*_bernoulli(X, y, alpha))

    return locals()


def q5_wrong_offset():
    """Your offset is the log prior alone"""

    def bernoulli_weights(X, y, alpha):
        pi, mu = _bernoulli(X.sign(), y, alpha)
        return np.log(np.c_[pi / (1 - pi), mu])

    return locals()


def q5_wrong_denominator():
    """Your denominator adds αV"""

    def bernoulli_weights(X, y, alpha):
        return _log_odds(*_bernoulli(X.sign(), y, alpha, outcomes=X.shape[1]))

    return locals()


def q5_wrong_weight():
    """Your word weight is log π alone"""

    def bernoulli_weights(X, y, alpha):
        pi, mu = _bernoulli(X.sign(), y, alpha)
        return np.c_[np.log(pi), _log_odds(pi, mu)[:, -1]]

    return locals()


def q5_library():
    def bernoulli_weights(X, y, alpha):
        model = BernoulliNB(alpha=alpha).fit(X, y)
        return _log_odds(np.exp(model.feature_log_prob_), np.exp(model.class_log_prior_))

    return locals()


def _minus_logs(smoothed):
    weights = np.log(smoothed.sum(axis=1, keepdims=True)) - np.log(smoothed)
    return np.pad(weights, [(0, 0), (0, 1)])


def q6_right():
    def complement_weights(X, y, alpha):
        counts = _sums(X, y)
        return _minus_logs(counts.sum(axis=0) - counts + alpha)

    return locals()


def q6_wrong_sign():
    """Your weights have the wrong sign"""

    def complement_weights(X, y, alpha):
        counts = _sums(X, y)
        return -_minus_logs(counts.sum(axis=0) - counts + alpha)

    return locals()


def q6_wrong_smooths_first():
    """You smooth each label before pooling"""

    def complement_weights(X, y, alpha):
        counts = _sums(X, y) + alpha
        return _minus_logs(counts.sum(axis=0) - counts)

    return locals()


def q6_wrong_own_counts():
    """You count the label's own documents"""

    def complement_weights(X, y, alpha):
        return _minus_logs(_sums(X, y) + alpha)

    return locals()


def q6_library():
    def complement_weights(X, y, alpha):
        return np.pad(ComplementNB(alpha=alpha).fit(X, y).feature_log_prob_, [(0, 0), (0, 1)])

    return locals()


def _leaving_out(from_total=True, from_prior=True, copy=np.copy):
    def left_out_scores(counts, sizes, X, y, alpha):
        rows = []
        for x, label in zip(X.toarray(), y, strict=True):
            c, n = copy(counts), copy(sizes)
            c[label] -= x
            n[label] -= from_prior
            totals = ((c if from_total else counts) + alpha).sum(axis=1, keepdims=True)
            rows.append(np.log((c + alpha) / totals) @ x + np.log(n / n.sum()))
        return rows

    return {"left_out_scores": left_out_scores}


def q7_right():
    return _leaving_out()


def q7_wrong_total():
    """but not from the label's total"""
    return _leaving_out(from_total=False)


def q7_wrong_prior():
    """Your prior still counts the document"""
    return _leaving_out(from_prior=False)


def q7_wrong_in_place():
    """You have changed counts or sizes"""
    return _leaving_out(copy=np.asarray)


def q7_library():
    def left_out_scores(counts, sizes, X, y, alpha):
        rows = []
        for x, label in zip(X.toarray(), y, strict=True):
            own = np.arange(len(sizes)) == label
            model = NaiveBayes(alpha).fit(counts - np.outer(own, x), np.arange(len(sizes)))
            rows.append(model.theta_[:, :-1] @ x + np.log((sizes - own) / (sizes.sum() - 1)))
        return rows

    return locals()


def _curve(measure, order=list):
    def rare_label_curve(classify, X, y, X_dev, y_dev, rare, sizes):
        rows = []
        for n in order(sizes):
            keep = [*np.flatnonzero(y == rare)[:n], *np.flatnonzero(y != rare)]
            rows.append(measure(classify(X[keep], y[keep], X_dev), y_dev, rare))
        return rows

    return {"rare_label_curve": rare_label_curve}


def _shares(predicted, y, rare):
    return np.mean(predicted[y == rare] == rare), np.mean(predicted[y != rare] == y[y != rare])


def q8_right():
    return _curve(_shares)


def q8_wrong_precision():
    """You divide by the number of rare predictions"""
    return _curve(lambda predicted, y, rare: _shares(y, predicted, rare))


def q8_wrong_accuracy():
    """Your accuracy includes the rare label's documents"""
    return _curve(lambda p, y, rare: (_shares(p, y, rare)[0], np.mean(p == y)))


def q8_wrong_order():
    """You must keep the sizes in the order given"""
    return _curve(_shares, order=sorted)


def q8_library():
    def measure(predicted, y, rare):
        groups = [[rare], sorted(set(y) - {rare})]
        return [recall_score(y, predicted, labels=group, average="micro") for group in groups]

    return _curve(measure)
