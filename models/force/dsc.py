"""The 3D depthwise separable CNN. Its strides follow the sizes in the paper's table, not its stride column."""

import torch
from torch import Tensor, nn

from models.force.network import ForceNetwork, PooledHead, scaled

WINDOW = 20
# Expanded channels, output channels, spatial stride.
FRAME_BLOCKS = ((32, 16, 1), (64, 24, 2), (96, 32, 2))
TIME_BLOCKS = ((128, 64, 2), (192, 92, 1), (384, 128, 2), (448, 192, 1))


def _activated(layer: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU6(inplace=True))


class OverTime(nn.Module):
    """A 3D pointwise convolution. Done in 2D over time and place, as CPUs are far quicker at that."""

    def __init__(self, inputs: int, outputs: int, depth: int, stride: int, padding: int) -> None:
        super().__init__()
        self.pointwise = nn.Conv2d(inputs, outputs, (depth, 1), (stride, 1), (padding, 0))
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, windows: Tensor) -> Tensor:
        """Both ways (batch, time, channels, height, width)."""
        mixed: Tensor = self.norm(self.pointwise(windows.flatten(3).transpose(1, 2)))
        return torch.unflatten(mixed.transpose(1, 2), 3, windows.shape[3:])


class Bottleneck(nn.Module):
    """Expansion, a depthwise 3x3 that all frames share, and a linear pointwise convolution over `depth` frames."""

    def __init__(self, inputs: int, expanded: int, outputs: int, stride: int, depth: int) -> None:
        super().__init__()
        self.expansion = _activated(nn.Conv2d(inputs, expanded, 1, bias=False))
        self.depthwise = _activated(nn.Conv2d(expanded, expanded, 3, stride, 1, groups=expanded))
        self.over_time = OverTime(expanded, outputs, depth, 2 if depth > 1 else 1, depth // 2)

    def each_frame(self, frames: Tensor) -> Tensor:
        features: Tensor = self.depthwise(self.expansion(frames))
        return features

    def forward(self, windows: Tensor) -> Tensor:
        mixed: Tensor = self.over_time(self.each_frame(windows.flatten(0, 1)).unflatten(0, windows.shape[:2]))
        return mixed


class SeparableCnn3d(ForceNetwork):
    window = WINDOW

    def __init__(self, side: int, width: float) -> None:
        super().__init__()
        channels, last = scaled(32, width), scaled(1280, width)
        self.stem = _activated(nn.Conv2d(3, channels, 3, 2, 1, bias=False))
        blocks = []
        for depth, table in ((1, FRAME_BLOCKS), (3, TIME_BLOCKS)):
            for expanded, outputs, stride in table:
                blocks.append(
                    Bottleneck(channels, scaled(expanded, width), scaled(outputs, width), stride, depth)
                )
                channels = scaled(outputs, width)
        self.frame_blocks = nn.Sequential(*blocks[: len(FRAME_BLOCKS)])
        self.junction = blocks[len(FRAME_BLOCKS)]
        self.time_blocks = nn.Sequential(
            *blocks[len(FRAME_BLOCKS) + 1 :], OverTime(channels, last, 2, 2, 0), nn.ReLU6()
        )
        self.head = PooledHead(last)
        for layer in self.modules():
            if isinstance(layer, nn.Conv2d | nn.Linear):
                nn.init.xavier_uniform_(layer.weight)

    def encode(self, frames: Tensor) -> Tensor:
        return self.junction.each_frame(self.frame_blocks(self.stem(frames)[:, None])[:, 0])

    def decide(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        answer: tuple[Tensor, Tensor] = self.head(self.time_blocks(self.junction.over_time(windows))[:, 0])
        return answer
