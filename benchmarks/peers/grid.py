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
answer(secondsPerCell=seconds, counts=[score(cell, batch).tolist() for cell in cells])
