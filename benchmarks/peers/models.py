"""The paper's classifier and four fusions in PyTorch. `branch` works on one modality, and `join` broadcasts over a grid's axes:
face `[n, F, 1, d]`, text `[n, 1, 1, d]` and audio `[n, 1, S, d]`."""

import torch
from torch import nn

HIDDEN = 128


class Dropout(nn.Module):
    """Drops half of the values. On a CPU this is faster than nn.Dropout, which draws its mask more slowly."""

    def forward(self, x):
        return x * torch.rand_like(x).round_().mul_(2) if self.training else x


def head(classes):
    return nn.Sequential(nn.ReLU(True), Dropout(), nn.Linear(HIDDEN, HIDDEN), nn.ReLU(True), Dropout(), nn.Linear(HIDDEN, classes))


def copy(layer, weight, bias):
    """noisegrid keeps a layer's weight as [inputs, outputs], flattened."""
    layer.weight.data = weight.reshape(-1, layer.out_features).T.contiguous()
    layer.bias.data = bias


def load(layer, weights, name):
    copy(layer, weights[f"{name}.weight"], weights[f"{name}.bias"])


def load_head(layers, weights, name):
    load(layers[2], weights, f"{name}.second")
    load(layers[5], weights, f"{name}.output")


class Early(nn.Module):
    """With one modality, this is the paper's classifier."""

    def __init__(self, widths, classes):
        super().__init__()
        self.names = list(widths)
        self.widths = list(widths.values())
        self.first = nn.Linear(sum(widths.values()), HIDDEN)
        self.head = head(classes)

    def forward(self, xs):
        return self.head(self.first(torch.cat(xs, 1) if len(xs) > 1 else xs[0]))

    def branch(self, name, x):
        weight = self.first.weight.split(self.widths, 1)[self.names.index(name)]
        return nn.functional.linear(x, weight, self.first.bias if name == "text" else None)

    def join(self, face, text, audio):
        return self.head(face + text + audio)

    def load(self, weights):
        copy(self.first, torch.cat([weights[f"{name}.weight"] for name in self.names]), weights["bias"])
        load_head(self.head, weights, "head")


class Late(nn.Module):
    def __init__(self, widths, classes):
        super().__init__()
        self.parts = nn.ModuleDict({name: Early({name: width}, classes) for name, width in widths.items()})

    def branch(self, name, x):
        # An empty sentence has no say. It alone has a zero for its centred share of known terms.
        scores = self.parts[name]([x]).softmax(-1)
        return scores * (x[:, -2:-1] != 0) if name == "text" else scores

    def join(self, face, text, audio):
        return face + text + audio

    def load(self, weights):
        for name, part in self.parts.items():
            load(part.first, weights, f"{name}.first")
            load_head(part.head, weights, name)


class Tensor(nn.Module):
    def __init__(self, widths, classes):
        super().__init__()
        embedding = {"text": 16, "audio": 16, "face": 8}
        self.parts = nn.ModuleDict(
            {
                name: nn.Sequential(nn.Linear(width, HIDDEN), nn.ReLU(), nn.Dropout(0.5), nn.Linear(HIDDEN, embedding[name]), nn.Tanh())
                for name, width in widths.items()
            }
        )
        self.sizes = [embedding[name] + 1 for name in widths]
        self.head = head(classes)

    def branch(self, name, x):
        return nn.functional.pad(self.parts[name](x), (0, 1), value=1.0)

    def join(self, face, text, audio):
        """Contracts one factor at a time, so that no cell's outer product is built."""
        count, levels, _, width = face.shape
        by_face = face[:, :, 0] @ (text[:, 0, 0] @ self.by_text).view(count, width, -1)
        return self.head(audio @ by_face.view(count, levels, -1, HIDDEN))

    def load(self, weights):
        for name, part in self.parts.items():
            load(part[0], weights, f"{name}.hidden")
            load(part[3], weights, f"{name}.embedding")
        self.by_text = weights["core"].reshape(*self.sizes, HIDDEN).transpose(0, 1).flatten(1)
        load_head(self.head, weights, "head")


class CrossAttention(nn.Module):
    def __init__(self, widths, classes):
        super().__init__()
        self.parts = nn.ModuleDict({name: nn.Sequential(nn.Linear(width, 64), nn.ReLU(), nn.Dropout(0.5)) for name, width in widths.items()})
        self.roles = nn.Linear(64, 3 * 64)
        self.attended = nn.Linear(64, 64)
        self.expand = nn.Linear(64, HIDDEN)
        self.output = nn.Linear(64, classes)
        self.to_heads = torch.eye(4).repeat_interleave(16, 0)

    def branch(self, name, x):
        token = self.parts[name](x)
        return torch.cat([token, self.roles(nn.functional.layer_norm(token, [64]))], -1)

    def join(self, *branches):
        """Each token's softmax is taken relative to its own score, which leaves terms of two modalities only."""
        branches = [branch.split(64, -1) for branch in branches]
        tokens, hidden = [], []
        for place, (token, query, key, value) in enumerate(branches):
            terms, total = value, 1
            for _, _, other_key, other_value in branches[:place] + branches[place + 1 :]:
                weight = ((query * (other_key - key)) @ self.to_heads).mul_(0.25).clamp_(max=60).exp_()
                terms = torch.addcmul(terms, weight @ self.to_heads.T, other_value)
                total = total + weight
            tokens.append(self.attended(terms.mul_(total.reciprocal_() @ self.to_heads.T)).add_(token))
            hidden.append(self.expand(nn.functional.layer_norm(tokens[-1], [64])).relu_())
        return self.output(tokens[0].add_(tokens[1]).add_(tokens[2])) + hidden[0].add_(hidden[1]).add_(hidden[2]) @ self.reduce

    def load(self, weights):
        for name, part in self.parts.items():
            load(part[0], weights, f"{name}.token")
        roles = ["query", "key", "value"]
        self.roles.weight.data = torch.cat([weights[f"{role}.weight"].reshape(64, 64).T for role in roles])
        self.roles.bias.data = torch.cat([weights[f"{role}.bias"] for role in roles])
        load(self.attended, weights, "attended")
        load(self.expand, weights, "expand")
        # The mean over the tokens and the last two layers are linear, and so are folded together.
        copy(self.output, weights["output.weight"] / 3, weights["output.bias"])
        self.reduce = weights["reduce.weight"].reshape(HIDDEN, 64) @ self.output.weight.T


FUSIONS = {"early": Early, "late": Late, "tensor": Tensor, "cross-attention": CrossAttention}
