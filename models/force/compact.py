"""Our own network: a few convolutions over one frame."""

from torch import Tensor, nn

from models.force.network import ForceNetwork, PooledHead, scaled
from models.layers import convolution


class CompactForceNet(ForceNetwork):
    def __init__(self, side: int, width: float) -> None:
        super().__init__()
        first, second, third = (scaled(channels, width) for channels in (16, 32, 48))
        self.layers = nn.Sequential(
            convolution(3, first, stride=2),
            convolution(first, second, stride=2),
            convolution(second, second),
            convolution(second, third, stride=2),
        )
        self.head = PooledHead(third)

    def decide(self, windows: Tensor) -> tuple[Tensor, Tensor]:
        answer: tuple[Tensor, Tensor] = self.head(self.layers(windows[:, 0]))
        return answer
