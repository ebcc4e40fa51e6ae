"""A first layer for centred TF-IDF: a sparse product in SciPy, which here beats both a dense one and EmbeddingBag."""

import torch
from models import HIDDEN
from torch import nn


class Product(torch.autograd.Function):
    @staticmethod
    def forward(context, weight, bias, x, shift):
        context.x, context.shift = x, shift
        return torch.from_numpy(x @ weight.detach().numpy()).add_(bias - shift @ weight)

    @staticmethod
    def backward(context, slopes):
        total = slopes.sum(0)
        return torch.from_numpy(context.x.T @ slopes.numpy()).addr_(context.shift, total, alpha=-1), total, None, None


class SparseLinear(nn.Module):
    """nn.Linear on `x - shift`, where `x` is a SciPy matrix."""

    def __init__(self, shift):
        super().__init__()
        usual = nn.Linear(len(shift), HIDDEN)
        self.weight, self.bias = nn.Parameter(usual.weight.data.T.contiguous()), usual.bias
        self.shift = torch.from_numpy(shift)

    def forward(self, x):
        return Product.apply(self.weight, self.bias, x, self.shift)
