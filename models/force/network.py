"""What every force network is: a part that sees one frame, and a part that sees a window of those."""

import torch
from torch import Tensor, nn


class ForceNetwork(nn.Module):
    window = 1
    labelled_by_mean = False
    """Whether it learns the window's mean force, rather than the last frame's."""

    def encode(self, frames: Tensor) -> Tensor:
        """From (count, 3, side, side). This is the work that streaming does only once a frame."""
        return frames

    def decide(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        """From (batch, window, *features) to a force each, and a map of where it came from."""
        raise NotImplementedError


def scaled(channels: int, width: float) -> int:
    return max(4, round(channels * width))


class PooledHead(nn.Module):
    """Average pooling and one linear output, in the order that leaves a class activation map."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(channels, 1)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        shares = self.linear(features.movedim(1, -1))[..., 0]
        return shares.mean((1, 2)), shares


class Scaled(nn.Module):
    """Gives a network inputs and targets of about unit size, whatever the camera and the forces."""

    def __init__(self, network: ForceNetwork, input_spread: float, force_spread_n: float) -> None:
        super().__init__()
        self.network = network
        self.input_spread = nn.Buffer(torch.tensor(input_spread))
        self.force_spread_n = nn.Buffer(torch.tensor(force_spread_n))

    def encode(self, frames: Tensor) -> Tensor:
        return self.network.encode(frames / self.input_spread)

    def decide(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        force, attention = self.network.decide(windows)
        return force.float() * self.force_spread_n, attention

    def forward(self, spans: Tensor) -> Tensor:
        """From (batch, frames, 3, side, side) to the newtons of each whole window in each span."""
        features = self.encode(spans.flatten(0, 1)).unflatten(0, spans.shape[:2])
        windows = features.unfold(1, self.network.window, 1).movedim(-1, 2)
        return self.decide(windows.flatten(0, 1))[0].view(len(spans), -1)


class Streaming(nn.Module):
    """One step, as it is exported: the new frame's features take the window's last place."""

    def __init__(self, scaled_network: Scaled) -> None:
        super().__init__()
        self.scaled = scaled_network

    def forward(self, frame: Tensor, window: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.scaled.encode(frame)
        force_n, attention = self.scaled.decide(torch.cat([window[:-1], features])[None])
        return force_n[0], features[0], attention[0]
