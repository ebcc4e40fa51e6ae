"""The paper's classifier on TF-IDF in PyTorch, by noisegrid's default recipe."""

import numpy as np
import torch
from models import Early
from scipy import sparse
from sparse_layer import SparseLinear
from terms import vectoriser
from training import LayerwiseAdam, shuffled, train

# What the recipe comes to on a corpus of this size.
BATCH, PATIENCE, RATE, VALIDATION_ROWS = 256, 3, 2e-3 * 6**0.5, 3000


def in_turn(rows, turn):
    """Each utterance's sentence in one copy, which differs from its neighbours'."""
    places = np.arange(len(rows))
    return rows[places, (places + turn) % rows.shape[1]]


def fit(counts, copies, labels, _groups, fold):
    """`copies` has each utterance's sentence in each copy of the corpus. Returns what labels any sentences."""
    rows, held = copies[fold["fit"]], copies[fold["validation"]]
    features_of = vectoriser(counts, rows.ravel(), 1000)
    by_copy = [features_of(in_turn(rows, turn)) for turn in range(rows.shape[1])]
    mean = np.mean([np.asarray(x.mean(0)).ravel() for x in by_copy], 0)
    scale = np.append(np.full(len(mean) - 1, 4), 0.25 / by_copy[0][:, -1].toarray().std()).astype(np.float32)
    scaling = sparse.diags(scale)
    tables, y = [x @ scaling for x in by_copy], torch.from_numpy(labels[fold["fit"]])
    turns = min(held.shape[1], -(-VALIDATION_ROWS // len(held)))
    distinct, places = np.unique(np.concatenate([in_turn(held, turn) for turn in range(turns)]), return_inverse=True)
    x_held, y_held = features_of(distinct) @ scaling, torch.from_numpy(np.tile(labels[fold["validation"]], turns))
    shares = y.bincount() / len(y)
    weights = shares**-0.5 / shares.sqrt().sum()

    def likelihood(model):
        return weights[y_held] @ (model([x_held]).softmax(1)[places, y_held] + 0.05).log() / len(y_held)

    model = Early({"text": len(mean)}, len(shares))
    model.first = SparseLinear(mean * scale)
    optimiser = LayerwiseAdam(model.parameters(), RATE, min(0.01, 0.2 * BATCH / len(y)))

    def batches_of(epoch):
        optimiser.share = 0.8 ** max(0, epoch - 3)
        return shuffled(tables[(epoch - 1) % len(tables)], y, weights, BATCH)

    train(model, optimiser, batches_of, likelihood, BATCH, PATIENCE, averaging=0.5, least_gain=1e-3)
    return torch.no_grad()(lambda sentences: model([features_of(sentences) @ scaling]).argmax(1).numpy())
