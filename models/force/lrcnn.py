"""LRCNN: VGG16 on four frames tiled into one picture, with spatial and channel attention."""

from typing import Literal

import torch
from torch import Tensor, nn

from models.force.low_rank import Foreground
from models.force.network import ForceNetwork, scaled

Attention = Literal["none", "lsam", "lcam", "lam"]
STAGES = ((64, 2), (128, 2), (256, 3), (512, 3), (512, 3))
DROPOUT = 0.25
MAPPED_STAGE = 2


def tiled(windows: Tensor) -> Tensor:
    """Four frames in reading order, as one picture of twice the side."""
    first, second, third, fourth = windows.unbind(1)
    return torch.cat([torch.cat([first, second], 3), torch.cat([third, fourth], 3)], 2)


class _Stage(nn.Module):
    def __init__(self, inputs: int, outputs: int, depth: int, attention: Attention) -> None:
        super().__init__()
        self.layers = nn.Sequential()
        for number in range(depth):
            self.layers.extend(
                [nn.Conv2d(outputs if number else inputs, outputs, 3, padding=1), nn.ReLU(True)]
            )
        self.channel_weights = nn.Linear(outputs, outputs) if attention in ("lcam", "lam") else None
        self.spatial = attention in ("lsam", "lam")
        self.onward = nn.Sequential(nn.MaxPool2d(2), nn.Dropout(DROPOUT))

    def forward(self, features: Tensor, prior: Tensor | None) -> tuple[Tensor, Tensor]:
        """Also gives the spatial weights, whether or not they were applied."""
        features = self.layers(features)
        if self.channel_weights:
            features = features * self.channel_weights(features.mean((2, 3))).sigmoid()[..., None, None]
        logits = features.mean(1, keepdim=True)
        if prior is not None:
            logits = logits + nn.functional.interpolate(prior, features.shape[2:], mode="bilinear")
        weights = logits.sigmoid()
        return self.onward(features * weights if self.spatial else features), weights[:, 0]


class Lrcnn(ForceNetwork):
    """With `frames` 1 it is the paper's single-frame baseline."""

    labelled_by_mean = True

    def __init__(
        self, side: int, width: float, attention: Attention, *, prior: bool, frames: int = 4
    ) -> None:
        super().__init__()
        self.window = frames
        self.foreground = Foreground() if prior else None
        self.stages = nn.ModuleList()
        channels, dense = 3, scaled(4096, width)
        for outputs, depth in STAGES:
            self.stages.append(_Stage(channels, scaled(outputs, width), depth, attention))
            channels = scaled(outputs, width)
        self.head = nn.Sequential(
            nn.Flatten(),
            *(nn.Linear(channels * (side // 32) ** 2, dense), nn.ReLU(), nn.Dropout(DROPOUT)),
            *(nn.Linear(dense, dense), nn.ReLU(), nn.Dropout(DROPOUT)),
            nn.Linear(dense, 1),
        )
        for layer in self.modules():  # with no normalisation, torch's default lets the signal die out
            if isinstance(layer, nn.Conv2d | nn.Linear) and layer is not self.head[-1]:
                nn.init.kaiming_normal_(layer.weight)
                nn.init.zeros_(layer.bias)  # type: ignore[arg-type]

    def encode(self, frames: Tensor) -> Tensor:
        """Halved, so that the tile has the paper's input size. The prior rides along as a fourth channel."""
        small = nn.functional.avg_pool2d(frames, 2) if self.window > 1 else frames
        if self.foreground is None:
            return small
        return torch.cat([small, nn.functional.interpolate(self.foreground(frames), small.shape[2:])], 1)

    def decide(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        picture = tiled(windows) if self.window > 1 else windows[:, 0]
        features, prior = picture[:, :3], (picture[:, 3:] if self.foreground else None)
        maps = []
        for stage in self.stages:
            features, weights = stage(features, prior)
            maps.append(weights)
        latest = maps[MAPPED_STAGE].shape[-1] // 2 if self.window > 1 else 0
        return self.head(features)[:, 0], maps[MAPPED_STAGE][:, latest:, latest:]
