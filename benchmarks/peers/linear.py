"""noisegrid's linear model and its search in scikit-learn, each fit starting from the one before it."""

import copy

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold
from terms import vectoriser


def freedoms_of(x, y, counts):
    """A term that some classes use far more than others is scaled up, and so penalised less."""
    members = np.eye(y.max() + 1)[y] * counts[:, None]
    rates = np.log((x != 0).T @ members / (members.sum(0) / counts.sum()) + 3)
    return sparse.diags(0.3 + rates.std(1), dtype=np.float32)


def class_weights(y, balance):
    shares = np.bincount(y) / len(y)
    return shares**-balance / (shares ** (1 - balance)).sum()


def merged(features_of, rows, y, copies=1):
    """Each distinct pair of sentence and class once, with how much it counts."""
    classes = y.max() + 1
    distinct, repeats = np.unique(rows * classes + y, return_counts=True)
    x, y_distinct, counts = features_of(distinct // classes), distinct % classes, repeats / copies
    freedoms = freedoms_of(x, y_distinct, counts)
    return x @ freedoms, y_distinct, counts, freedoms


def starts_of(near, behind):
    """The near trial's models, moved on as far again as they are from those behind."""
    models = copy.deepcopy(near["models"])
    for model, other in zip(models, behind["models"] if behind else []):
        model.coef_ += model.coef_ - other.coef_
        model.intercept_ += model.intercept_ - other.intercept_
    return models


def search(features_of, rows, y, groups):
    """The strength by held-out likelihood, then the class weights by held-out macro-F1."""
    x, folds = features_of(rows), []
    for training, held in GroupKFold(3).split(rows, y, groups):
        # A sentence goes by its first place.
        _, firsts, numbers = np.unique(rows[training], return_index=True, return_inverse=True)
        x_fit, y_fit, counts, freedoms = merged(x.__getitem__, training[firsts][numbers], y[training])
        folds.append((x_fit, y_fit, counts, x[held] @ freedoms, held))

    def attempt(strength, balance, near=None, behind=None):
        models = starts_of(near, behind) if near else [LogisticRegression(warm_start=True, max_iter=500) for _ in folds]
        scores = np.zeros((len(y), y.max() + 1))
        for model, (x_fit, y_fit, counts, x_held, held) in zip(models, folds):
            model.set_params(C=strength).fit(x_fit, y_fit, counts * class_weights(y, balance)[y_fit])
            scores[held] = model.decision_function(x_held)
        merit = class_weights(y, 0.5)[y] @ np.log(softmax(scores, 1)[np.arange(len(y)), y] + 0.05)
        return {"strength": strength, "balance": balance, "models": models, "scores": scores, "merit": merit}

    def climb(best, factor, behind=None):
        for _ in range(4):
            rival = attempt(best["strength"] * factor, 0.5, best, behind)
            if rival["merit"] <= best["merit"] + 0.5:
                break
            behind, best = best, rival
        return best, rival

    usual = attempt(1, 0.5)
    best, refused = climb(usual, 1 / 3)
    if best is usual:
        best, _ = climb(usual, 3, refused)
    lower = attempt(best["strength"], 0.25, best)
    trials = [best, lower, attempt(best["strength"], 0.75, best, lower)]
    return max(trials, key=lambda trial: f1_score(y, trial["scores"].argmax(1), average="macro"))


def fit(counts, copies, labels, groups, fold):
    """`copies` has each utterance's sentence in each copy of the corpus. Returns what labels any sentences."""
    utterances = np.array(fold["fit"] + fold["validation"])
    rows, y = copies[utterances], labels[utterances]
    count = rows.shape[1]
    features_of = vectoriser(counts, rows.ravel(), 50_000, least_rows=count + 1, sublinear=True)
    places = np.arange(len(rows))
    trial = search(features_of, rows[places, places % count], y, groups[utterances])

    x, y_distinct, repeats, freedoms = merged(features_of, rows, y[:, None], count)
    model = trial["models"][0].fit(x, y_distinct, repeats * class_weights(y, trial["balance"])[y_distinct])
    return lambda sentences: model.predict(features_of(sentences) @ freedoms)
