"""Times training steps of the paper's classifier with fused Adam, gathering each batch from a table in memory."""

from harness import answer, median_seconds, request

import torch
from models import Early

torch.set_num_threads(1)
rows, steps = request["rows"], request["steps"]
times = []
for width, batch in request["sizes"]:
    model = Early({"x": width}, 3).train()
    adam = torch.optim.Adam(model.parameters(), 1e-3, fused=True)
    x, y = torch.randn(rows, width), torch.arange(rows) % 3

    def epoch():
        for picked in torch.randint(rows, (steps, batch)):
            adam.zero_grad()
            torch.nn.functional.cross_entropy(model([x[picked]]), y[picked]).backward()
            adam.step()

    times.append(median_seconds(epoch) / steps)
answer(seconds=times)
