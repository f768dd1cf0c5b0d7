"""Our own network: a few convolutions over what has changed since the object was at rest."""

from torch import Tensor, nn

from models.expression.compact import convolution
from models.force.network import ForceNetwork, PooledHead, scaled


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
