"""The shipped network: a small residual CNN that reads a face in under a millisecond."""

import torch
from torch import Tensor, nn


def convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(convolution(width, width), convolution(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.branch(features))


class CompactNet(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(1, 32, kernel=5, stride=2),
            convolution(32, 48),
            convolution(48, 96),
            nn.MaxPool2d(2),
            Residual(96),
            convolution(96, 144),
            nn.MaxPool2d(2),
            Residual(144),
            Residual(144),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Dropout(0.2),
            nn.Linear(144, classes),
        )

    def forward(self, faces: Tensor) -> Tensor:
        # Standardising each face removes the room's brightness and the camera's range.
        centred = faces - faces.mean((2, 3), keepdim=True)
        spread = (centred.square().mean((2, 3), keepdim=True) + 1).sqrt()
        logits: Tensor = self.layers(centred / spread)
        return logits
