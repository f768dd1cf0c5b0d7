"""Turns a network's logits into probabilities that mean what they say."""

import torch
from torch import Tensor, nn

from models.expression.compact import CompactNet
from models.expression.fer import Faces
from models.expression.task import logits_of

MIN_FACES_TO_FIT = 200
BALANCING = (0.0, 0.1, 0.2, 0.3)


def balance_classes(network: CompactNet, train: Faces, validation: Faces) -> None:
    """Takes out some of the lean towards common classes, as far as that helps on `validation`."""
    if len(validation) >= MIN_FACES_TO_FIT:
        logits, truth = logits_of(network, validation), torch.from_numpy(validation.truth())
        lean = torch.from_numpy(train.votes.mean(axis=0)).clamp(min=1e-3).log()
        share = max(BALANCING, key=lambda share: int(((logits - share * lean).argmax(1) == truth).sum()))
        *_, last_bias = network.parameters()
        last_bias.data -= share * lean


class Calibrated(nn.Module):
    """Softmax at the temperature that fits `validation` best."""

    def __init__(self, network: nn.Module, validation: Faces) -> None:
        super().__init__()
        self.network = network
        logits, truth = logits_of(network, validation), torch.from_numpy(validation.truth())
        candidates = torch.logspace(-0.6, 0.6, 61).tolist() if len(validation) >= MIN_FACES_TO_FIT else [1.0]
        self.temperature: float = min(
            candidates,
            key=lambda temperature: float(nn.functional.cross_entropy(logits / temperature, truth)),
        )

    def forward(self, faces: Tensor) -> Tensor:
        return torch.softmax(self.network(faces) / self.temperature, dim=1)
