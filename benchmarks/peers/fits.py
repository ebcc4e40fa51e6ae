"""Times each fold's whole fit by the paper's recipe, from scaled features in memory: SMOTE, fused Adam and early stopping."""

from harness import answer, request

import time

import numpy as np
import torch
from imblearn.over_sampling import SMOTE
from models import Early
from sklearn.metrics import f1_score
from training import shuffled, train

labels = np.fromfile(request["labels"], np.int32).astype(np.int64)
# The first optimiser imports much of PyTorch.
torch.optim.Adam([torch.zeros(1)], fused=True)
seconds, epochs, answers = 0, 0, np.empty_like(labels)
for fold in request["folds"]:
    x = np.fromfile(fold["features"], np.float32).reshape(len(labels), -1)
    started = time.process_time()
    x_fit, y_fit = map(torch.from_numpy, SMOTE(random_state=1).fit_resample(x[fold["fit"]], labels[fold["fit"]]))
    x_held, y_held = torch.from_numpy(x[fold["validation"]]), labels[fold["validation"]]
    model = Early({"x": x.shape[1]}, labels.max() + 1)
    epochs += train(
        model,
        torch.optim.Adam(model.parameters(), 1e-3, fused=True),
        lambda _: shuffled(x_fit, y_fit),
        lambda judged: f1_score(y_held, judged([x_held]).argmax(1), average="macro"),
    )
    seconds += time.process_time() - started
    answers[fold["test"]] = model([torch.from_numpy(x[fold["test"]])]).argmax(1).numpy()
answer(seconds=seconds, epochs=epochs, score=f1_score(labels, answers, average="macro"))
