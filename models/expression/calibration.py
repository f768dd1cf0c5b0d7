"""Turns a network's logits into probabilities that mean what they say."""

import torch
from torch import Tensor, nn

from models.expression.fer import Faces
from models.expression.task import logits_of

MIN_FACES_TO_FIT = 200


class Calibrated(nn.Module):
    """`rarity` lifts rare classes by that power of their share; the temperature is fitted on `validation`."""

    def __init__(self, network: nn.Module, train: Faces, validation: Faces, rarity: float) -> None:
        super().__init__()
        self.network = network
        shares = torch.from_numpy(train.votes.mean(axis=0)).clamp(min=1e-3)
        self.lift = nn.Buffer(-rarity * shares.log())
        logits = logits_of(network, validation) + self.lift
        truth = torch.from_numpy(validation.truth())
        candidates = torch.logspace(-0.6, 0.6, 61).tolist() if len(validation) >= MIN_FACES_TO_FIT else [1.0]
        self.temperature: float = min(
            candidates,
            key=lambda temperature: float(nn.functional.cross_entropy(logits / temperature, truth)),
        )

    def forward(self, faces: Tensor) -> Tensor:
        return torch.softmax((self.network(faces) + self.lift) / self.temperature, dim=1)
