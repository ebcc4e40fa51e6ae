"""The paper's classifier, trained to its stopping point by either of noisegrid's recipes."""

import copy

import numpy as np
import torch
from torch.nn.functional import cross_entropy

EPOCHS = 100
torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(1)


def train(model, optimiser, batches_of, score, batch=128, patience=10, averaging=1.0, least_gain=0.0):
    """Leaves the model with the (averaged) weights of its best epoch, and returns how many epochs ran."""
    judged = copy.deepcopy(model).eval()
    best_score, improved, best_weights = -np.inf, 0, None
    for epoch in range(1, EPOCHS + 1):
        for x, y, weights in batches_of(epoch):
            optimiser.zero_grad()
            cross_entropy(model([x]), y, weights, reduction="sum").div(batch).backward()
            optimiser.step()
        with torch.no_grad():
            torch._foreach_lerp_(list(judged.parameters()), list(model.parameters()), max(averaging, 1 / epoch))
            merit = score(judged)
        if merit > best_score + least_gain:
            improved = epoch
        if merit > best_score:
            best_score = merit
            best_weights = {name: values.clone() for name, values in judged.state_dict().items()}
        if epoch - improved >= patience:
            break
    model.load_state_dict(best_weights)
    model.eval()
    return epoch


def shuffled(x, y, class_weights=None, batch=128):
    """`x` is a tensor or a SciPy matrix."""
    order = torch.randperm(len(y)).numpy()
    x, y = x[order], y[order]
    for start in range(0, len(y), batch):
        yield x[start : start + batch], y[start : start + batch], class_weights


class LayerwiseAdam(torch.optim.Optimizer):
    """The `steady` recipe's rule, in place: Adam with one second moment for each tensor, and weight decay."""

    def __init__(self, parameters, rate, decay):
        super().__init__(parameters, {})
        self.weights = self.param_groups[0]["params"]
        self.first = [torch.zeros_like(weight) for weight in self.weights]
        self.second = [0.0] * len(self.weights)
        self.rate, self.decay, self.steps = rate, decay, 0
        self.share = 1.0

    @torch.no_grad()
    def step(self):
        self.steps += 1
        for place, (weight, first) in enumerate(zip(self.weights, self.first)):
            flat = weight.grad.view(-1)
            self.second[place] = 0.999 * self.second[place] + 0.001 * flat.dot(flat).item() / len(flat)
            spread = (self.second[place] / (1 - 0.999**self.steps)) ** 0.5 + 1e-8
            first.lerp_(weight.grad, 0.1)
            weight.mul_(1 - self.share * self.decay).add_(first, alpha=-self.share * self.rate / (1 - 0.9**self.steps) / spread)
