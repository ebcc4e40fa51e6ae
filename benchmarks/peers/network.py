"""The paper's classifier on TF-IDF in PyTorch, by noisegrid's default recipe."""

import numpy as np
import torch
from models import Early
from terms import vectoriser
from training import BATCH, LayerwiseAdam, shuffled, train


def fit(counts, copies, labels, _groups, fold):
    """`copies` has each utterance's sentence in each copy of the corpus. Returns what labels any sentences."""
    rows, held = copies[fold["fit"]], copies[fold["validation"]]
    features_of = vectoriser(counts, rows.ravel(), 1000)
    by_copy = [features_of(column) for column in rows.T]
    mean = np.mean([np.asarray(x.mean(0)).ravel() for x in by_copy], 0)
    scale = np.append(np.full(len(mean) - 1, 4), 0.25 / by_copy[0][:, -1].toarray().std()).astype(np.float32)
    scale, shift = torch.from_numpy(scale), torch.from_numpy(mean * scale)

    def dense(x):
        return torch.from_numpy(x.toarray()).mul_(scale).sub_(shift)

    def from_sparse(model, x):
        """The first layer as a sparse product, with the scaling folded into its weights."""
        weight = model.first.weight
        return model.head(torch.from_numpy(x @ (weight * scale).T.contiguous().numpy()) + (model.first.bias - weight @ shift))

    tables, y = [dense(x) for x in by_copy], torch.from_numpy(labels[fold["fit"]])
    x_held, y_held = features_of(held.ravel()), torch.from_numpy(labels[fold["validation"]].repeat(held.shape[1]))
    shares = y.bincount() / len(y)
    weights = shares**-0.5 / shares.sqrt().sum()

    def likelihood(model):
        return weights[y_held] @ (from_sparse(model, x_held).softmax(1).gather(1, y_held[:, None])[:, 0] + 0.05).log()

    model = Early({"text": len(mean)}, len(shares))
    optimiser = LayerwiseAdam(model.parameters(), 2e-3, min(0.01, 0.2 * BATCH / len(y)))
    train(model, optimiser, lambda epoch: shuffled(tables[(epoch - 1) % len(tables)], y, weights), likelihood, averaging=0.3)
    return torch.no_grad()(lambda sentences: from_sparse(model, features_of(sentences)).argmax(1).numpy())
