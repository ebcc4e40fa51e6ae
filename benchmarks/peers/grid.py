"""Scores a whole grid by noisegrid's method: each branch once for each distinct input, a broadcast join, and counts by runs of WER levels."""

from harness import answer, median_seconds, request

import numpy as np
import torch
from models import FUSIONS

torch.set_num_threads(1)
torch.set_grad_enabled(False)
folder, widths, levels, classes = request["folder"], request["widths"], request["levels"], request["classes"]


def read(name, kind=np.float32):
    return torch.from_numpy(np.fromfile(f"{folder}/{name}", kind))


model = FUSIONS[request["model"]](widths, classes).eval()
model.load({name: read(name) for name in request["weights"]})
labels = read("labels", np.int32).long()
face, audio = (read(f"features.{name}").reshape(len(labels), levels[name], -1) for name in ("face", "audio"))
text = read("features.text").reshape(-1, widths["text"])
# For each distinct sentence: its utterance, its first WER level and the level after its last.
speakers, starts, ends = read("runs", np.int32).reshape(-1, 3).long().T
cells = torch.arange(levels["audio"] * levels["face"]).reshape(levels["audio"], -1).T * classes**2
plane = cells.numel() * classes**2


def score(size, count=len(text)):
    faces, texts, sounds = model.branch("face", face), model.branch("text", text[:count]), model.branch("audio", audio)
    answers = []
    for rows in torch.arange(count).split(size):
        spoken = speakers[rows]
        scores = model.join(faces[spoken].unsqueeze(2), texts[rows][:, None, None], sounds[spoken].unsqueeze(1))
        # NumPy finds the largest of a few values faster than PyTorch.
        answers.append(scores.numpy().argmax(-1))
    entries = torch.from_numpy(np.concatenate(answers)) + cells + (labels[speakers[:count]] * classes)[:, None, None]

    def tally(level):
        return (entries + (level[:count] * plane)[:, None, None]).ravel().bincount(minlength=(levels["text"] + 1) * plane)

    return (tally(starts) - tally(ends)).reshape(-1, plane).cumsum(0)[:-1]


# The peer joins as many sentences at a time as suits it best.
size = min([4, 8, 16, 32, 128, 512], key=lambda size: median_seconds(lambda: score(size, 512), 0.1))
score(size).int().numpy().tofile(f"{folder}/counts")
answer(seconds=median_seconds(lambda: score(size)))
