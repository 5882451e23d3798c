"""A small network that turns a candidate's features into the chances that it is right."""

from itertools import pairwise

import numpy as np

from engines.arrays import FloatArray
from engines.context import Progress

_WIDTHS = (96, 48)
_BATCH = 512
_STEPS = 12_000
_MOST_EPOCHS = 60


def fit_scorer(features: FloatArray, labels: FloatArray, progress: Progress) -> list[FloatArray]:
    """Weights and biases by layer. Labels are shares between 0 and 1, fitted by cross-entropy."""
    import torch
    from torch import nn

    torch.manual_seed(0)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-2
    inputs, wanted = torch.from_numpy((features - mean) / spread), torch.from_numpy(labels)
    sizes = (features.shape[1], *_WIDTHS, labels.shape[1])
    layers = [nn.Linear(*pair) for pair in pairwise(sizes)]
    network = nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))[:-1]
    steps = min(_STEPS, max(100, _MOST_EPOCHS * len(features) // _BATCH))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for step in range(steps):
        progress(step, steps)
        optimiser.param_groups[0]["lr"] = 4e-3 * (1 - step / steps)
        batch = torch.randint(len(inputs), (_BATCH,))
        some, own = inputs.index_select(0, batch), wanted.index_select(0, batch)
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(network(some), own).backward()
        optimiser.step()
    weights = [
        array.detach().numpy().T.copy() for layer in layers for array in (layer.weight, layer.bias[None].T)
    ]
    weights[0] /= spread[:, None]
    weights[1] -= mean @ weights[0]
    return weights


def chances(weights: list[FloatArray], features: FloatArray) -> FloatArray:
    for weight, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        features = np.maximum(features @ weight + bias, 0)
    return (1 + np.tanh((features @ weights[-2] + weights[-1]) / 2)) / 2
