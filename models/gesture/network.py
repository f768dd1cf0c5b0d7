"""A small temporal convolutional network."""

import torch
from torch import Tensor, nn

from robot_app.perception.conduct.motion import JOINTS, STEPS

WIDTH = 64
SPEED_GAIN = 4.0
"""Brings the movement in one step to about the size of the positions."""


class TemporalNet(nn.Module):
    """Takes `Motion.windows` and gives a logit per label, for what is going on at the window's end."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _convolution(5 * JOINTS, stride=1),
            _convolution(WIDTH, stride=2),
            _convolution(WIDTH, stride=1),
            _convolution(WIDTH, stride=2),
            _convolution(WIDTH, stride=2),
            nn.Flatten(),
            nn.Dropout(0.15),
            nn.Linear(WIDTH * STEPS // 8, WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, labels),
        )

    def forward(self, windows: Tensor) -> Tensor:
        earlier = torch.cat([windows[..., :1], windows[..., :-1]], dim=-1)
        both_seen = windows[:, 2:] * earlier[:, 2:]
        speeds = (windows[:, :2] - earlier[:, :2]) * both_seen * SPEED_GAIN
        logits: Tensor = self.layers(torch.cat([windows, speeds], dim=1).flatten(1, 2))
        return logits


def _convolution(channels: int, stride: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv1d(channels, WIDTH, 3, stride, 1, bias=False), nn.BatchNorm1d(WIDTH), nn.ReLU()
    )
