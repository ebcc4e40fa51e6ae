"""A whole sweep of one text model, from the table to scores with intervals: every level and fold, trained clean and mixed."""

from harness import answer, request

import importlib
import time

import numpy as np
import pandas as pd
from scipy.stats import t
from terms import count_terms
from word_errors import corrupt

fit = importlib.import_module(request["model"]).fit
table = pd.read_csv(request["table"], keep_default_na=False).set_index("id").loc[request["ids"]]
labels, groups = pd.factorize(table.label)[0], pd.factorize(table.group)[0]
classes, group_count, levels = labels.max() + 1, groups.max() + 1, request["levels"]
sentences, by_level, draws = corrupt(table.text, levels)
counts = count_terms(sentences)


def macro_f1(confusions):
    return (2 * np.diagonal(confusions, 0, -2, -1) / (confusions.sum(-1) + confusions.sum(-2))).mean(-1)


results = []
for training, copies in {"clean": by_level[:, :1], "mixed": draws}.items():
    answers = np.empty_like(by_level)
    for fold in request["folds"]:
        distinct, places = np.unique(by_level[fold["test"]], return_inverse=True)
        answers[fold["test"]] = fit(counts, copies, labels, groups, fold)(distinct)[places]
    shape = (group_count, len(levels), classes, classes)
    entries = np.ravel_multi_index((groups[:, None], np.arange(len(levels)), labels[:, None], answers), shape)
    confusions = np.bincount(entries.ravel(), minlength=np.prod(shape)).reshape(shape)
    pooled = confusions.sum(0)
    margin = t.ppf(0.975, group_count - 1) * macro_f1(pooled - confusions).std(0) * np.sqrt(group_count - 1)
    results.append(pd.DataFrame({"training": training, "wer": levels, "macro_f1": macro_f1(pooled), "margin": margin}))
results = pd.concat(results)
results.to_csv(request["out"])
answer(seconds=time.process_time(), scores=results.macro_f1.tolist())
