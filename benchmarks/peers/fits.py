"""Times each fold's whole fit by the paper's recipe, from scaled features in memory: SMOTE, fused Adam and early stopping."""

from harness import answer, request

import time

import numpy as np
import torch
from imblearn.over_sampling import SMOTE
from models import Early
from scipy import sparse
from sklearn.metrics import f1_score
from sparse_layer import SparseLinear
from training import shuffled, train

labels = np.fromfile(request["labels"], np.int32).astype(np.int64)
# The first optimiser imports much of PyTorch.
torch.optim.Adam([torch.zeros(1)], fused=True)
seconds, epochs, answers = 0, 0, np.empty_like(labels)
for fold in request["folds"]:
    x = np.fromfile(fold["features"], np.float32).reshape(len(labels), -1)
    model, as_input = Early({"x": x.shape[1]}, labels.max() + 1), torch.from_numpy
    if request["modality"] == "text":
        # Centred TF-IDF is a sparse matrix less a shift.
        model.first, as_input = SparseLinear(-x.min(0)), sparse.csr_matrix
        x = sparse.csr_matrix(x - x.min(0))
    started = time.process_time()
    x_fit, y_fit = SMOTE(random_state=1).fit_resample(x[fold["fit"]], labels[fold["fit"]])
    x_fit, y_fit = as_input(x_fit), torch.from_numpy(y_fit)
    x_held, y_held = as_input(x[fold["validation"]]), labels[fold["validation"]]
    epochs += train(
        model,
        torch.optim.Adam(model.parameters(), 1e-3, fused=True),
        lambda _: shuffled(x_fit, y_fit),
        lambda judged: f1_score(y_held, judged([x_held]).argmax(1), average="macro"),
    )
    seconds += time.process_time() - started
    answers[fold["test"]] = model([as_input(x[fold["test"]])]).argmax(1).numpy()
answer(seconds=seconds, epochs=epochs, score=f1_score(labels, answers, average="macro"))
