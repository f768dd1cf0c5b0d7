"""Turns a network's logits into probabilities that mean what they say."""

import torch
from torch import Tensor, nn

from models.expression.fer import Faces
from models.expression.task import logits_of

MIN_FACES_TO_FIT = 200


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
