"""The default sweep of the composite corpus as a Python user would write it, timed on a sample of its work.

Features are computed once for each level, each model is trained with SMOTE and early stopping, and each cell is scored in one batch.
Every part is timed on a sample and scaled by how often the whole study needs it. The scores are of one fold in the noiseless cell.
"""

from harness import answer, request

import csv
import random
import time
from pathlib import Path

import jiwer
import numpy as np
import opensmile
import soundfile
import torch
from imblearn.over_sampling import SMOTE
from models import FUSIONS, Early
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.preprocessing import StandardScaler

torch.set_num_threads(1)
torch.manual_seed(0)
folder = Path(request["folder"])
FOLDS, TRAININGS, LEVELS = 5, 2, {"face": 4, "text": 51, "audio": 42}
seconds = {}


def table(name):
    with open(folder / name, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def timed(stage, times, work):
    started = time.perf_counter()
    result = work()
    seconds[stage] = seconds.get(stage, 0) + (time.perf_counter() - started) * times
    return result


rows = table("utterances.csv")
texts, groups = [row["text"] for row in rows], [row["group"] for row in rows]
labels = np.unique([row["label"] for row in rows], return_inverse=True)[1]
faces = np.hstack([[list(map(float, list(row.values())[1:])) for row in table(f"{role}-face.csv")] for role in ["speaker", "listener"]])

smile = opensmile.Smile(opensmile.FeatureSet.eGeMAPSv02, opensmile.FeatureLevel.LowLevelDescriptors)
clips = timed("audio features", 1, lambda: [soundfile.read(folder / row["audio"], dtype="float32")[0] for row in rows])


def describe(clip):
    frames = smile(clip, 16000)[0].reshape(25, -1)
    return np.concatenate([frames.mean(1), frames.std(1), np.abs(np.diff(frames)).mean(1), np.percentile(frames[[0, 10]], [5, 20, 50, 80, 95], axis=1).ravel()])


# One level is computed. The grid has 42, and mixed training draws from those.
audio = timed("audio features", LEVELS["audio"], lambda: np.array([describe(clip) for clip in clips]))


def corrupt(level):
    noisy = [" ".join(random.choice(text.split()) if random.random() < level else word for word in text.split()) for text in texts]
    return jiwer.wer(texts, noisy), noisy


timed("text features", LEVELS["text"], lambda: corrupt(0.25))
training, test = next(StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(texts, labels, groups))
fit, held = (training[part] for part in next(StratifiedGroupKFold(6, shuffle=True, random_state=0).split(training, labels[training], np.array(groups)[training])))
vectoriser = TfidfVectorizer(ngram_range=(1, 2), max_features=1000, token_pattern=r"\S+").fit([texts[at] for at in fit])
timed("text features", FOLDS * TRAININGS * LEVELS["text"], lambda: vectoriser.transform([texts[at] for at in test]).toarray())
features = {"face": faces, "text": vectoriser.transform(texts).toarray(), "audio": audio}
features = {name: (x if name == "text" else StandardScaler().fit(x[fit]).transform(x)).astype(np.float32) for name, x in features.items()}
widths = {name: x.shape[1] for name, x in features.items()}


def inputs(names, part):
    return [torch.from_numpy(features[name][part]) for name in names]


@torch.inference_mode()
def score(model, xs, part):
    return f1_score(labels[part], model.eval()(xs).argmax(1), average="macro")


def train(model, names):
    x, y = SMOTE(random_state=0).fit_resample(np.hstack([features[name][fit] for name in names]), labels[fit])
    xs, y = [part.contiguous() for part in torch.from_numpy(x).split([widths[name] for name in names], 1)], torch.from_numpy(y)
    adam, best = torch.optim.Adam(model.parameters(), 1e-3, fused=True), (-1, 0, None)
    for epoch in range(100):
        model.train()
        for picked in torch.randperm(len(y)).split(128):
            adam.zero_grad()
            torch.nn.functional.cross_entropy(model([part[picked] for part in xs]), y[picked]).backward()
            adam.step()
        own = score(model, inputs(names, held), held)
        if own > best[0]:
            best = (own, epoch, {key: value.clone() for key, value in model.state_dict().items()})
        if epoch - best[1] >= 10:
            break
    model.load_state_dict(best[2])
    return model


models = {name: timed("training", FOLDS * TRAININGS, lambda: train(Early({name: width}, 3), [name])) for name, width in widths.items()}
models["late"] = FUSIONS["late"](widths, 3)
models["late"].parts.update({name: models[name] for name in widths})
for name in ["early", "tensor", "cross-attention"]:
    models[name] = timed("training", FOLDS * TRAININGS, lambda: train(FUSIONS[name](widths, 3), list(widths)))

scores, truth, SAMPLE = {}, torch.from_numpy(labels[test]), 40
for name, model in models.items():
    xs = inputs([name] if name in widths else widths, test)
    scores[name] = score(model, xs, test)
    cells = LEVELS.get(name, int(np.prod(list(LEVELS.values()))))
    with torch.inference_mode():
        timed("scoring", FOLDS * TRAININGS * cells / SAMPLE, lambda: [torch.bincount(truth * 3 + model(xs).argmax(1), minlength=9) for _ in range(SAMPLE)])
answer(seconds=seconds, scores=scores)
