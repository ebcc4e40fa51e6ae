"""The paper's classifier and four fusions in PyTorch, each written the usual way: one batch in one cell."""

import torch
from torch import nn

HIDDEN = 128


def head(classes):
    return nn.Sequential(nn.ReLU(), nn.Dropout(0.5), nn.Linear(HIDDEN, HIDDEN), nn.ReLU(), nn.Dropout(0.5), nn.Linear(HIDDEN, classes))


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
        self.first = nn.Linear(sum(widths.values()), HIDDEN)
        self.head = head(classes)

    def forward(self, xs):
        return self.head(self.first(torch.cat(xs, 1) if len(xs) > 1 else xs[0]))

    def load(self, weights):
        copy(self.first, torch.cat([weights[f"{name}.weight"] for name in self.names]), weights["bias"])
        load_head(self.head, weights, "head")


class Late(nn.Module):
    """Returns the logarithm of the mean probability, so that it reads as logits do."""

    def __init__(self, widths, classes):
        super().__init__()
        self.parts = nn.ModuleDict({name: Early({name: width}, classes) for name, width in widths.items()})

    def forward(self, xs):
        return torch.stack([part([x]).softmax(1) for part, x in zip(self.parts.values(), xs)]).mean(0).log()

    def load(self, weights):
        for name, part in self.parts.items():
            load(part.first, weights, f"{name}.first")
            load_head(part.head, weights, name)


class Tensor(nn.Module):
    def __init__(self, widths, classes, embedding=None):
        super().__init__()
        embedding = embedding or {"text": 16, "audio": 16, "face": 8}
        self.parts = nn.ModuleDict(
            {
                name: nn.Sequential(nn.Linear(width, HIDDEN), nn.ReLU(), nn.Dropout(0.5), nn.Linear(HIDDEN, embedding[name]), nn.Tanh())
                for name, width in widths.items()
            }
        )
        self.core = nn.Linear(int(torch.tensor([embedding[name] + 1 for name in widths]).prod()), HIDDEN, bias=False)
        self.head = head(classes)

    def forward(self, xs):
        product, *rest = [nn.functional.pad(part(x), (0, 1), value=1.0) for part, x in zip(self.parts.values(), xs)]
        for factor in rest:
            product = (product.unsqueeze(2) * factor.unsqueeze(1)).flatten(1)
        return self.head(self.core(product))

    def load(self, weights):
        for name, part in self.parts.items():
            load(part[0], weights, f"{name}.hidden")
            load(part[3], weights, f"{name}.embedding")
        self.core.weight.data = weights["core"].reshape(-1, HIDDEN).T.contiguous()
        load_head(self.head, weights, "head")


class CrossAttention(nn.Module):
    def __init__(self, widths, classes):
        super().__init__()
        self.parts = nn.ModuleDict({name: nn.Sequential(nn.Linear(width, 64), nn.ReLU(), nn.Dropout(0.5)) for name, width in widths.items()})
        self.encoder = nn.TransformerEncoderLayer(64, 4, HIDDEN, dropout=0.0, batch_first=True, norm_first=True)
        self.encoder.dropout = nn.Dropout(0.5)
        self.output = nn.Linear(64, classes)

    def forward(self, xs):
        tokens = torch.stack([part(x) for part, x in zip(self.parts.values(), xs)], 1)
        return self.output(self.encoder(tokens).mean(1))

    def load(self, weights):
        for name, part in self.parts.items():
            load(part[0], weights, f"{name}.token")
        attention, roles = self.encoder.self_attn, ["query", "key", "value"]
        attention.in_proj_weight.data = torch.cat([weights[f"{role}.weight"].reshape(64, 64).T for role in roles])
        attention.in_proj_bias.data = torch.cat([weights[f"{role}.bias"] for role in roles])
        load(attention.out_proj, weights, "attended")
        load(self.encoder.linear1, weights, "expand")
        copy(self.encoder.linear2, weights["reduce.weight"], torch.zeros(64))
        load(self.output, weights, "output")


FUSIONS = {"early": Early, "late": Late, "tensor": Tensor, "cross-attention": CrossAttention}
