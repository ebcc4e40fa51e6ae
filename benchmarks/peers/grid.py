"""Scores a sample of a grid's cells one by one, with each level's features computed beforehand."""

from harness import answer, median_seconds, request

import numpy as np
import torch
from models import FUSIONS

torch.set_num_threads(1)
folder, widths, classes, count = request["folder"], request["widths"], request["classes"], request["utterances"]


def read(name):
    return torch.from_numpy(np.fromfile(f"{folder}/{name}", np.float32))


model = FUSIONS[request["model"]](widths, classes, **request["options"]).eval()
model.load({name: read(name) for name in request["weights"]})
features = {name: read(f"features.{name}").reshape(-1, count, width) for name, width in widths.items()}
labels = torch.arange(count) % classes


@torch.inference_mode()
def score(cell, batch):
    xs = [features[name][cell[name]] for name in widths]
    answers = torch.cat([model([x[at : at + batch] for x in xs]).argmax(1) for at in range(0, count, batch)])
    return torch.bincount(labels * classes + answers, minlength=classes**2)


# The peer gets whichever batch size suits it best.
cells = request["cells"]
batch = min([128, 256, 512, count], key=lambda size: median_seconds(lambda: score(cells[0], size), 0.2))
seconds = median_seconds(lambda: [score(cell, batch) for cell in cells]) / len(cells)


@torch.inference_mode()
def per_axis(utterance):
    """One utterance's whole grid by noisegrid's method: each modality's own work once per level, then a broadcast sum."""
    xs = [features[name][:, utterance] for name in widths]
    if request["model"] == "late":
        parts = [part([x]).softmax(1) for part, x in zip(model.parts.values(), xs)]
    else:
        parts = [x @ weight.T for x, weight in zip(xs, model.first.weight.split(list(widths.values()), 1))]
        parts[0] += model.first.bias
    total = parts[0][:, None, None] + parts[1][None, :, None] + parts[2][None, None, :]
    return (total if request["model"] == "late" else model.head(total)).argmax(-1)


cell_count = int(np.prod([len(x) for x in features.values()]))
broadcast = median_seconds(lambda: [per_axis(at) for at in range(20)]) / 20 / cell_count if request["model"] in ("early", "late") else None
answer(secondsPerAxisCell=broadcast, secondsPerCell=seconds, counts=[score(cell, batch).tolist() for cell in cells])
