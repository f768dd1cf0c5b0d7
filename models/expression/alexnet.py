"""The improved AlexNet of the expression paper, and the classic one that it is compared with.

AlexNet's strides do not fit 48x48. Both take a stride of 2 and two poolings to the paper's 6x6 map.
"""

import torch
from torch import Tensor, nn

from models.layers import convolution

BRANCH_KERNELS = (1, 3, 5, 7)


def _pool() -> nn.Module:
    return nn.MaxPool2d(3, stride=2, padding=1)


class _ZeroToOne(nn.Module):
    def forward(self, faces: Tensor) -> Tensor:
        return faces / 255


class _FourBranches(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(convolution(inputs, width, kernel) for kernel in BRANCH_KERNELS)

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([branch(features) for branch in self.branches], dim=1)


class _ResponseNorm(nn.Module):
    """AlexNet's local response normalisation, as one product with a band matrix.

    torch's own goes through a 3D pooling that is slow, and has no bfloat16 form on a CPU.
    """

    def __init__(self, channels: int, size: int = 5, alpha: float = 1e-4) -> None:
        super().__init__()
        distance = (torch.arange(channels)[:, None] - torch.arange(channels)).abs()
        self.band = nn.Buffer((distance <= size // 2)[..., None, None] * (alpha / size), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        root = (1 + nn.functional.conv2d(features * features, self.band)).rsqrt()
        return features * root * root.sqrt()


def _plain(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2), nn.ReLU(inplace=True))


def improved_alexnet(classes: int) -> nn.Module:
    return nn.Sequential(
        _ZeroToOne(),
        convolution(1, 64, kernel=11, stride=2),
        _pool(),
        _FourBranches(64, 64),
        _pool(),
        convolution(256, 384),
        convolution(384, 384),
        convolution(384, 256),
        convolution(256, 64),
        _pool(),
        _ResponseNorm(64),
        nn.Conv2d(64, classes, 3, padding=1),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
    )


def classic_alexnet(classes: int) -> nn.Module:
    return nn.Sequential(
        _ZeroToOne(),
        _plain(1, 96, kernel=11, stride=2),
        _ResponseNorm(96),
        _pool(),
        _plain(96, 256, kernel=5),
        _ResponseNorm(256),
        _pool(),
        _plain(256, 384),
        _plain(384, 384),
        _plain(384, 256),
        _pool(),
        nn.Flatten(),
        nn.Dropout(),
        nn.Linear(256 * 3 * 3, 4096),
        nn.ReLU(),
        nn.Dropout(),
        nn.Linear(4096, 4096),
        nn.ReLU(),
        nn.Linear(4096, classes),
    )
