"""Other answers to homework 5, right and wrong."""

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC
from sklearn.utils.extmath import safe_sparse_dot, squared_norm

from linclass import BagOfWords, LogisticRegression
from linclass.penalties import L1, L2


def q2_right():
    def shrink_words(z, eta, lam, rho):
        u = np.zeros(z.shape)
        for j, rate in enumerate(np.broadcast_to(eta, z.shape[1])):
            length = sum(each**2 for each in z[:, j]) ** 0.5
            if length > rate * lam:
                u[:, j] = (z[:, j] - rate * lam * z[:, j] / length) / (1 + rate * rho)
        return u.tolist()

    return locals()


def q2_wrong_each_weight():
    """You threshold each weight separately"""

    def shrink_words(z, eta, lam, rho):
        return np.sign(z) * np.maximum(abs(z) - eta * lam, 0) / (1 + eta * rho)

    return locals()


def q2_wrong_order(shrink_words):
    """You apply λ and ρ in the wrong order"""
    right = shrink_words
    return {"shrink_words": lambda z, eta, lam, rho: right(z / (1 + eta * rho), eta, lam, 0)}


def q2_wrong_zero_column():
    """A column of zeros must stay zero"""

    @np.errstate(all="ignore")
    def shrink_words(z, eta, lam, rho):
        length = np.linalg.norm(z, axis=0)
        return z / length * np.maximum(length - eta * lam, 0) / (1 + eta * rho)

    return locals()


def q2_wrong_in_place(shrink_words):
    """You changed the array z"""

    def overwrite(z, eta, lam, rho):
        z[:] = shrink_words(z, eta, lam, rho)
        return z

    return {"shrink_words": overwrite}


def q2_library():
    def shrink_words(z, eta, lam, rho):
        length = L1(lam).shrink(np.linalg.norm(z, axis=0), eta)
        return L2(rho).shrink(normalize(z, axis=0) * length, eta)

    return locals()


def _descent(slip=None, square=lambda d: np.sum(d**2)):
    def descend(loss, shrink, theta, eta, grow, steps):
        rates, first = [], eta
        while len(rates) < steps:
            value, g = loss(theta)
            u = shrink(theta - eta * g, first if slip == "old rate" else eta)
            d = -eta * g if slip == "move" else u - theta
            promise = 0 if slip == "any fall" else np.sum(g * d) + square(d) / eta / 2
            if loss(u)[0] - value - promise > 1e-9 and eta > 1e-12:
                eta *= 0.5
            else:
                theta, rates = u, [*rates, eta]
                eta = first if slip == "restart" else grow * eta
        return [theta, np.array(rates)]

    return locals()


def q3_right():
    return _descent()


def q3_wrong_any_fall():
    """You accept any step that lowers the loss"""
    return _descent("any fall")


def q3_wrong_restart():
    """You begin every step from the first rate"""
    return _descent("restart")


def q3_wrong_move():
    """Your d is the gradient step"""
    return _descent("move")


def q3_wrong_old_rate():
    """Give shrink the rate that you are trying"""
    return _descent("old rate")


def q3_library():
    return _descent(square=squared_norm)


def _path(count=lambda w: np.count_nonzero(abs(w).max(axis=0)), warm=True, offsets=True):
    def fit_path(fit, lams, X, y):
        X = sparse.hstack([sparse.csr_matrix(X), np.full((len(y), 1), float(offsets))])
        fitted, theta = {}, None
        for lam in sorted(lams, reverse=True):
            fitted[lam] = theta = fit(lam, theta if warm else None)
        words = np.array([count(fitted[lam][:, :-1]) for lam in lams])
        return words, [list(np.argmax(X @ fitted[lam].T, axis=1) == y) for lam in lams]

    return locals()


def q5_right():
    return _path()


def q5_wrong_weights():
    """You count the weights that are not zero"""
    return _path(count=np.count_nonzero)


def q5_wrong_sums():
    """weights can add up to zero"""
    return _path(count=lambda w: np.count_nonzero(w.sum(axis=0)))


def q5_wrong_cold():
    """Start each later fit from the weights"""
    return _path(warm=False)


def q5_wrong_no_offsets():
    """Your scores leave out the offsets"""
    return _path(offsets=False)


def q5_wrong_order(fit_path):
    """in the order in which lams was given"""
    right = fit_path
    return {"fit_path": lambda fit, lams, X, y: right(fit, sorted(lams, reverse=True), X, y)}


def q5_fitted():
    def fit_path(fit, lams, X, y):
        if len(lams) == 1:
            return [2], [[True, False, True]]
        if lams == [3, 1, 9]:
            fit(1, fit(3, fit(9, None)))
        return [1, 2, 0], None

    return locals()


def q5_library():
    return _path(count=lambda w: np.count_nonzero(safe_sparse_dot(w.T, w).diagonal()))


def _choice(close=lambda best, row: (best - row).sum() ** 2 <= abs(best - row).sum(), tie=-1):
    def choose_lam(lams, correct):
        rows = dict(zip(lams, np.array(correct, dtype=int), strict=True))
        top = max(row.sum() for row in rows.values())
        best = rows[sorted(lam for lam in lams if rows[lam].sum() == top)[tie]]
        return float(max(lam for lam in lams if rows[lam] is best or close(best, rows[lam])))

    return locals()


def q6_right():
    return _choice()


def q6_wrong_best():
    """You return the most accurate model"""
    return _choice(lambda best, row: False)


def q6_wrong_strict():
    """A lead of exactly"""
    return _choice(lambda best, row: (best - row).sum() ** 2 < abs(best - row).sum())


def q6_wrong_tie():
    """the best is the one with the largest λ"""
    return _choice(tie=0)


def q6_library():
    def close(best, row):
        (_, b), (a, _) = confusion_matrix(best, row, labels=[0, 1])
        return a - b <= (a + b) ** 0.5

    return _choice(close)


def _tfidf(train_texts, new_texts):
    vectorizer = TfidfVectorizer(sublinear_tf=True, min_df=3, max_df=0.3)
    return vectorizer.fit_transform(train_texts + new_texts)


def q8_right_clusters():
    def bake_off(train_texts, train_labels, new_texts):
        X, n = _tfidf(train_texts, new_texts), len(train_texts)
        X = normalize(TruncatedSVD(20, random_state=0).fit_transform(X))
        names, y = np.unique(train_labels, return_inverse=True)
        centres = np.array([X[:n][y == k].mean(axis=0) for k in range(len(names))])
        return names[KMeans(len(names), init=centres, n_init=1).fit_predict(X)[n:]]

    return locals()


def q8_right_few_dimensions():
    def bake_off(train_texts, train_labels, new_texts):
        X, n = _tfidf(train_texts, new_texts), len(train_texts)
        X = normalize(TruncatedSVD(8, random_state=0).fit_transform(X))
        return tuple(LogisticRegression().fit(X[:n], train_labels).predict(X[n:]))

    return locals()


def q8_right_soft_labels():
    def bake_off(train_texts, train_labels, new_texts):
        X, n = _tfidf(train_texts, new_texts), len(train_texts)
        names, y = np.unique(train_labels, return_inverse=True)
        known = np.eye(len(names))[y]
        shares = np.vstack([known, np.zeros((len(new_texts), len(names)))])
        for _ in range(10):
            model = MultinomialNB(alpha=0.1, fit_prior=False).fit(
                sparse.csr_matrix(shares.T @ X), names
            )
            shares = np.vstack([known, model.predict_proba(X[n:])])
            shares[n:] *= len(new_texts) / len(names) / shares[n:].sum(axis=0)
        return list(model.predict(X[n:]))

    return locals()


def q8_wrong_baseline():
    """Raw counts let the commonest words decide"""

    def bake_off(train_texts, train_labels, new_texts):
        bow = BagOfWords()
        model = LogisticRegression().fit(bow.fit_transform(train_texts), train_labels)
        return model.predict(bow.transform(new_texts))

    return locals()


def q8_wrong_labelled_only():
    """Learn from the new texts too"""

    def bake_off(train_texts, train_labels, new_texts):
        bow = BagOfWords("log", idf=True, normalize=True)
        model = LinearSVC(random_state=0).fit(bow.fit_transform(train_texts), train_labels)
        return model.predict(bow.transform(new_texts))

    return locals()


def q8_wrong_numbers(bake_off):
    """Return labels from train_labels"""

    def numbered(train_texts, train_labels, new_texts):
        return bake_off(train_texts, np.unique(train_labels, return_inverse=True)[1], new_texts)

    return {"bake_off": numbered}
