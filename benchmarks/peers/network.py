"""The paper's classifier on TF-IDF in PyTorch, by noisegrid's default recipe."""

import numpy as np
import torch
from models import Early
from scipy import sparse
from sparse_layer import SparseLinear
from terms import vectoriser
from training import BATCH, LayerwiseAdam, shuffled, train


def fit(counts, copies, labels, _groups, fold):
    """`copies` has each utterance's sentence in each copy of the corpus. Returns what labels any sentences."""
    rows, held = copies[fold["fit"]], copies[fold["validation"]]
    features_of = vectoriser(counts, rows.ravel(), 1000)
    by_copy = [features_of(column) for column in rows.T]
    mean = np.mean([np.asarray(x.mean(0)).ravel() for x in by_copy], 0)
    scale = np.append(np.full(len(mean) - 1, 4), 0.25 / by_copy[0][:, -1].toarray().std()).astype(np.float32)
    scaling = sparse.diags(scale)
    tables, y = [x @ scaling for x in by_copy], torch.from_numpy(labels[fold["fit"]])
    distinct, places = np.unique(held.ravel(), return_inverse=True)
    x_held, y_held = features_of(distinct) @ scaling, torch.from_numpy(labels[fold["validation"]].repeat(held.shape[1]))
    shares = y.bincount() / len(y)
    weights = shares**-0.5 / shares.sqrt().sum()

    def likelihood(model):
        return weights[y_held] @ (model([x_held]).softmax(1)[places, y_held] + 0.05).log()

    model = Early({"text": len(mean)}, len(shares))
    model.first = SparseLinear(mean * scale)
    optimiser = LayerwiseAdam(model.parameters(), 2e-3, min(0.01, 0.2 * BATCH / len(y)))
    train(model, optimiser, lambda epoch: shuffled(tables[(epoch - 1) % len(tables)], y, weights), likelihood, averaging=0.3)
    return torch.no_grad()(lambda sentences: model([features_of(sentences) @ scaling]).argmax(1).numpy())
