"""Other answers to homework 1, right and wrong."""

import math
import warnings
from collections import Counter

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.neighbors import NearestCentroid

from linclass import BagOfWords

ENDS = {".", ",", ";", ":", "!", "?", "but"}


def negates(token):
    return token in {"not", "no", "never", "cannot", "without"} or token[-3:] == "n't"


def q1_right():
    def mark_negation(tokens):
        def negated(i):
            if negates(tokens[i]) or tokens[i] in ENDS:
                return False
            signals = [t for t in tokens[:i] if negates(t) or t in ENDS]
            return bool(signals) and negates(signals[-1])

        return ["NOT_" * negated(i) + token for i, token in enumerate(tokens)]

    return locals()


def q1_wrong_next_token_only():
    """You mark only the first token after the negator"""

    def mark_negation(tokens):
        return ["NOT_" * (i > 0 and negates(tokens[i - 1])) + t for i, t in enumerate(tokens)]

    return locals()


def q1_wrong_toggles():
    """Your second negator closes the scope"""

    def mark_negation(tokens):
        marked, inside = [], False
        for token in tokens:
            inside = inside != negates(token) and token not in ENDS
            marked.append("NOT_" * (inside and not negates(token)) + token)
        return marked

    return locals()


def q1_wrong_in_place():
    """You change the list that you were given"""

    def mark_negation(tokens):
        tokens[:] = q1_right()["mark_negation"](tokens)
        return tokens

    return locals()


def q2_right():
    def shared_features(x, y, lexicon, signs):
        f = Counter({(y, "offset"): 1.0})
        for word, rating in lexicon.items():
            for name, token in [("plain", word), ("negated", f"NOT_{word}")]:
                if token in x and signs[y]:
                    f[name] += rating * x[token] * signs[y]
        return f

    def best_label(x, labels, theta, features):
        scores = {y: sum(w * features(x, y).get(k, 0) for k, w in theta.items()) for y in labels}
        return min(y for y in labels if scores[y] == max(scores.values()))

    return locals()


def q2_wrong_ignores_counts(shared_features):
    """You add each rating once, whatever its count"""
    return {"shared_features": lambda x, *rest: shared_features(dict.fromkeys(x, 1), *rest)}


def q2_wrong_unsorted_tie():
    """You should break a tie by sorted order"""

    def best_label(x, labels, theta, features):
        scores = [sum(theta.get(k, 0) * v for k, v in features(x, y).items()) for y in labels]
        return labels[np.argmax(scores)]

    return locals()


def q2_wrong_starts_from_zero():
    """You miss the best label when every score is negative"""

    def best_label(x, labels, theta, features):
        best, highest = min(labels), 0
        for y in sorted(labels):
            score = sum(theta.get(k, 0) * v for k, v in features(x, y).items())
            if score > highest:
                best, highest = y, score
        return best

    return locals()


def q4_right():
    def build_vocabulary(documents, min_df=1):
        sets, vocabulary = [set(tokens) for tokens in documents], {}
        for word in sorted(set().union(*sets)):
            if sum(word in each for each in sets) >= min_df:
                vocabulary[word] = len(vocabulary)
        return vocabulary

    def csr_arrays(documents, vocabulary):
        dense = np.zeros((len(documents), len(vocabulary)))
        for i, tokens in enumerate(documents):
            for word in vocabulary.keys() & set(tokens):
                dense[i, vocabulary[word]] = tokens.count(word)
        indptr = np.append(0, np.count_nonzero(dense, axis=1).cumsum())
        return dense[dense > 0], dense.nonzero()[1], indptr

    return locals()


def q4_wrong_counts_tokens(build_vocabulary):
    """You count tokens, but min_df counts documents"""

    def by_token(documents, min_df=1):
        return build_vocabulary([[t] for tokens in documents for t in tokens], min_df)

    return {"build_vocabulary": by_token}


def q4_wrong_skips_empty_rows(csr_arrays):
    """You lose the row of a document with no known word"""

    def skipping(documents, vocabulary):
        return csr_arrays([d for d in documents if vocabulary.keys() & set(d)], vocabulary)

    return {"csr_arrays": skipping}


def q4_library():
    def build_vocabulary(documents, min_df=1):
        bow = BagOfWords(min_df=min_df, tokenizer=str.split)
        return bow.fit([" ".join(tokens) for tokens in documents]).vocabulary_

    return locals()


def q5_right():
    def bm25(X, X_train, k=1.2, beta=0.75):
        N, result = X_train.shape[0], sparse.lil_array(X.shape)
        for i, j in zip(*X.nonzero(), strict=True):
            idf = math.log(N + 1) - math.log(X_train[:, j].nnz + 0.5)
            allowance = 1 - beta + beta * X[i].sum() * N / X_train.sum()
            result[i, j] = idf * (k + 1) / (1 + k * allowance / X[i, j])
        return result

    return locals()


def q5_wrong_statistics_of_x(bm25):
    """take N and df from X_train"""
    return {"bm25": lambda X, _, k, beta: bm25(X, X, k, beta)}


def q5_wrong_keeps_integers(bm25):
    """Your values are cut to whole numbers"""
    return {"bm25": lambda X, X_train, k, beta: bm25(X, X_train, k, beta).astype(X.dtype)}


def q5_wrong_in_place(bm25):
    """You overwrite the counts that you were given"""

    def overwriting(X, X_train, k, beta):
        X.data = bm25(X, X_train, k, beta).data
        return X

    return {"bm25": overwriting}


def q7_right():
    def centroid_weights(X, labels):
        rows = []
        for y in sorted(set(labels)):
            m = np.mean([x for x, z in zip(X.toarray(), labels, strict=True) if z == y], axis=0)
            rows.append([*m, -m @ m / 2])
        return np.array(rows) - rows[0]

    return locals()


def q7_wrong_no_offsets(centroid_weights):
    """Your offsets are equal"""

    def without_offsets(X, labels):
        theta = centroid_weights(X, labels)
        theta[:, -1] = 0
        return theta

    return {"centroid_weights": without_offsets}


def q7_wrong_unsorted(centroid_weights):
    """Your rows are in order of first appearance"""

    def unsorted(X, labels):
        return centroid_weights(X, [labels.index(y) for y in labels])

    return {"centroid_weights": unsorted}


def q7_library():
    def centroid_weights(X, labels):
        with warnings.catch_warnings(action="ignore"):  # about constant columns
            m = NearestCentroid().fit(X, labels).centroids_
        return np.column_stack([m, -(m**2).sum(axis=1) / 2])

    return locals()


def q9_right():
    def hashed_counts(documents, H, hash_of):
        X = sparse.dok_array((len(documents), H), dtype=int)
        for i, tokens in enumerate(documents):
            for word, count in Counter(tokens).items():
                X[i, hash_of(word) % H] += count
        return X.tocsr()

    def collision_rate(words, H, hash_of):
        buckets = [hash_of(word) % H for word in dict.fromkeys(words)]
        return np.mean([buckets.count(b) > 1 for b in buckets]) if words else 0.0

    return locals()


def q9_wrong_overwrites():
    """You lose tokens that share a bucket"""

    def hashed_counts(documents, H, hash_of):
        X = sparse.lil_matrix((len(documents), H))
        for i, tokens in enumerate(documents):
            for word, count in Counter(tokens).items():
                X[i, hash_of(word) % H] = count
        return X.tocsr()

    return locals()


def q9_wrong_stores_duplicates():
    """You store a bucket twice"""

    def hashed_counts(documents, H, hash_of):
        indices = [hash_of(t) % H for tokens in documents for t in tokens]
        indptr = np.cumsum([0, *map(len, documents)])
        return sparse.csr_matrix((np.ones(len(indices)), indices, indptr), (len(documents), H))

    return locals()


def q9_wrong_counts_latecomers():
    """You count only one word of a colliding pair"""

    def collision_rate(words, H, hash_of):
        return 1 - len({hash_of(w) % H for w in words}) / len(set(words)) if words else 0.0

    return locals()


def q9_library():
    def hashed_counts(documents, H, hash_of):
        return FeatureHasher(H, input_type="string", alternate_sign=False).transform(documents)

    return locals()


# The most obvious answer to each prompt, written by a model without sight of the solution.


def q1_right_plain(NEGATORS, SCOPE_ENDS):
    def mark_negation(tokens):
        result = []
        in_scope = False
        for token in tokens:
            if token in NEGATORS or token.endswith("n't"):
                in_scope = True
                result.append(token)
            elif token in SCOPE_ENDS:
                in_scope = False
                result.append(token)
            elif in_scope:
                result.append("NOT_" + token)
            else:
                result.append(token)
        return result

    return locals()


def q2_right_plain():
    def shared_features(x, y, lexicon, signs):
        plain = 0
        negated = 0
        for token, count in x.items():
            if token.startswith("NOT_"):
                negated += lexicon.get(token[4:], 0) * count
            else:
                plain += lexicon.get(token, 0) * count
        return {"plain": signs[y] * plain, "negated": signs[y] * negated, (y, "offset"): 1}

    def best_label(x, labels, theta, features):
        def score(y):
            return sum(theta.get(f, 0) * v for f, v in features(x, y).items())

        return max(sorted(labels), key=score)

    return locals()


def q4_right_plain():
    def build_vocabulary(documents, min_df=1):
        df = Counter()
        for doc in documents:
            df.update(set(doc))
        words = sorted(w for w, c in df.items() if c >= min_df)
        return {w: i for i, w in enumerate(words)}

    def csr_arrays(documents, vocabulary):
        data, indices, indptr = [], [], [0]
        for doc in documents:
            counts = Counter(vocabulary[w] for w in doc if w in vocabulary)
            for j in sorted(counts):
                indices.append(j)
                data.append(counts[j])
            indptr.append(len(indices))
        return data, indices, indptr

    return locals()


def q5_right_plain():
    def bm25(X, X_train, k=1.2, beta=0.75):
        N, V = X_train.shape
        df = np.bincount(X_train.indices, minlength=V)
        idf = np.log((N + 1) / (df + 0.5))
        mean_length = X_train.sum() / N
        lengths = np.asarray(X.sum(axis=1)).ravel()
        M = np.repeat(lengths, np.diff(X.indptr))
        c = X.data.astype(float)
        g = (k + 1) * c / (c + k * (1 - beta + beta * M / mean_length))
        return sparse.csr_matrix(
            (idf[X.indices] * g, X.indices.copy(), X.indptr.copy()), shape=X.shape
        )

    return locals()


def q7_right_plain():
    def centroid_weights(X, labels):
        labels = np.array(labels)
        rows = []
        for label in sorted(set(labels)):
            m = np.asarray(X[labels == label].mean(axis=0)).ravel()
            rows.append(np.append(m, -0.5 * m @ m))
        return np.array(rows)

    return locals()


def q9_right_plain():
    def hashed_counts(documents, H, hash_of):
        data, indices, indptr = [], [], [0]
        for doc in documents:
            counts = Counter(hash_of(w) % H for w in doc)
            for j in sorted(counts):
                indices.append(j)
                data.append(counts[j])
            indptr.append(len(indices))
        return sparse.csr_matrix((data, indices, indptr), shape=(len(documents), H))

    def collision_rate(words, H, hash_of):
        distinct = set(words)
        if not distinct:
            return 0.0
        buckets = Counter(hash_of(w) % H for w in distinct)
        return sum(n for n in buckets.values() if n > 1) / len(distinct)

    return locals()
