"""The shipped network: a small residual CNN that reads a face in under a millisecond."""

import torch
from torch import Tensor, nn

from models.layers import convolution

FEATURES = 144


def standardised(faces: Tensor) -> Tensor:
    """Removes the room's brightness and the camera's range."""
    centred = faces - faces.mean((2, 3), keepdim=True)
    return centred / (centred.square().mean((2, 3), keepdim=True) + 1).sqrt()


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
            convolution(96, FEATURES),
            nn.MaxPool2d(2),
            Residual(FEATURES),
            Residual(FEATURES),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Dropout(0.2),
            nn.Linear(FEATURES, classes),
        )

    def features(self, faces: Tensor) -> Tensor:
        pooled: Tensor = self.layers[:-2](standardised(faces))
        return pooled

    def classify(self, features: Tensor) -> Tensor:
        logits: Tensor = self.layers[-2:](features)
        return logits

    def forward(self, faces: Tensor) -> Tensor:
        return self.classify(self.features(faces))
