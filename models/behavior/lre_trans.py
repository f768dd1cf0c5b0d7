"""LRe Trans: patch partition, three Swin stages, and a head with switchable normalisation."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

from models.behavior.swin import PatchMerging, SwinBlock
from models.behavior.switchable_norm import SwitchableNorm
from robot_app.perception.clip_model import WindowFormat

Norm = Literal["switchable", "layer"]

HEAD_WIDTH = 32


@dataclass(frozen=True)
class Architecture:
    patch: int
    width: int
    """Of the first stage; each later one doubles it."""
    depths: tuple[int, int, int]
    attention_window: int
    norm: Norm = "switchable"


class LReTrans(nn.Module):
    """From (batch, frames, colours, side, side) to logits. A window's frames are its patches' channels."""

    def __init__(self, window: WindowFormat, architecture: Architecture, classes: int) -> None:
        super().__init__()
        frames, colours, side, _ = window.shape
        width, grid = architecture.width, side // architecture.patch
        self.partition = nn.Conv2d(frames * colours, width, architecture.patch, stride=architecture.patch)
        layers: list[nn.Module] = [nn.LayerNorm(width)]
        for stage, depth in enumerate(architecture.depths):
            if stage:
                layers.append(PatchMerging(width))
                width, grid = 2 * width, math.ceil(grid / 2)
            heads = max(1, width // HEAD_WIDTH)
            layers += [
                SwinBlock(width, heads, grid, architecture.attention_window, shifted=block % 2 == 1)
                for block in range(depth)
            ]
        self.stages = nn.Sequential(*layers)
        self.norm = SwitchableNorm(width) if architecture.norm == "switchable" else nn.LayerNorm(width)
        self.classify = nn.Linear(width, classes)

    def features(self, windows: Tensor) -> Tensor:
        maps: Tensor = self.stages(self.partition(windows.flatten(1, 2)).permute(0, 2, 3, 1))
        return maps

    def forward(self, windows: Tensor) -> Tensor:
        logits: Tensor = self.classify(self.norm(self.features(windows)).mean((1, 2)))
        return logits

    @torch.no_grad()
    def average_batches(self, batches: Iterable[Tensor]) -> None:
        """Fixes the batch statistics for inference from some batches of training windows."""
        if isinstance(self.norm, SwitchableNorm):
            self.norm.average_batches(map(self.features, batches))
