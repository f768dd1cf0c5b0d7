"""Switchable normalisation: a learned blend of instance, layer and batch statistics."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

EPSILON = 1e-5
STATISTICS = ("instance", "layer", "batch")


class SwitchableNorm(nn.Module):
    """Takes (batch, rows, columns, width). Outside training it uses what `average_batches` measured."""

    batch_mean: Tensor
    batch_variance: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.scale = nn.Parameter(torch.ones(width))
        self.offset = nn.Parameter(torch.zeros(width))
        self.mean_logits = nn.Parameter(torch.zeros(len(STATISTICS)))
        self.variance_logits = nn.Parameter(torch.zeros(len(STATISTICS)))
        self.register_buffer("batch_mean", torch.zeros(width))
        self.register_buffer("batch_variance", torch.ones(width))

    def forward(self, maps: Tensor) -> Tensor:
        maps = maps.float()
        batch = _moments(maps, (0, 1, 2)) if self.training else (self.batch_mean, self.batch_variance)
        means, variances = zip(_moments(maps, (1, 2)), _moments(maps, (1, 2, 3)), batch, strict=True)
        mean, variance = _blend(means, self.mean_logits), _blend(variances, self.variance_logits)
        return (maps - mean) * (variance + EPSILON).rsqrt() * self.scale + self.offset

    @torch.no_grad()
    def average_batches(self, batches: Iterable[Tensor]) -> None:
        """Takes this layer's inputs for some training batches, computed with frozen weights."""
        means, variances = zip(*(_moments(maps.float(), (0, 1, 2)) for maps in batches), strict=True)
        self.batch_mean.copy_(torch.stack(means).mean(0).flatten())
        self.batch_variance.copy_(torch.stack(variances).mean(0).flatten())


def _moments(maps: Tensor, over: tuple[int, ...]) -> tuple[Tensor, Tensor]:
    mean = maps.mean(over, keepdim=True)
    return mean, (maps - mean).square().mean(over, keepdim=True)


def _blend(statistics: tuple[Tensor, ...], logits: Tensor) -> Tensor:
    weights = logits.softmax(0)
    instance, layer, batch = statistics
    return weights[0] * instance + weights[1] * layer + weights[2] * batch
