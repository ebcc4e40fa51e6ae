"""TF-IDF of words and word pairs. Each distinct sentence is split and counted once, for all folds and levels."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer


def terms_of(sentence):
    words = sentence.split()
    return words + [f"{first} {second}" for first, second in zip(["<s>", *words], [*words, "</s>"])] if words else []


def count_terms(sentences):
    return CountVectorizer(analyzer=terms_of, dtype=np.float32).fit_transform(sentences)


def vectoriser(counts, training, size, least_rows=1, sublinear=False):
    """Learns from the `training` rows, and returns what gives any rows' TF-IDF and their share of known terms."""
    seen = counts[training]
    eligible = np.flatnonzero(np.bincount(seen.indices, minlength=seen.shape[1]) >= least_rows)
    uses = np.bincount(seen.indices, seen.data, seen.shape[1])
    kept = np.sort(eligible[np.argsort(-uses[eligible], kind="stable")[:size]])
    transformer = TfidfTransformer(sublinear_tf=sublinear).fit(seen[:, kept])

    def features_of(rows):
        every_term = counts[rows]
        known = every_term[:, kept]
        share = known.sum(1) / np.maximum(every_term.sum(1), 1)
        return sparse.hstack([transformer.transform(known), sparse.csr_matrix(share)], "csr", np.float32)

    return features_of
