"""DINOv2-small, fine-tuned on faces: too slow for a session, but it teaches the shipped network."""

import torch
from torch import Tensor, nn
from transformers import Dinov2Model

from models.expression.compact import standardised

PRETRAINED = "facebook/dinov2-small"
SIDE = 98
"""Seven patches of 14 pixels each way."""
FROZEN_LAYERS = 2
HEAD_GAIN = 8.0
"""The head starts from nothing, and must learn at the low rate that suits the rest."""


class Teacher(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        # On a CPU, the fused attention's backward pass is the slower one at so few patches.
        self.backbone = Dinov2Model.from_pretrained(PRETRAINED, attn_implementation="eager")
        self.backbone.embeddings.requires_grad_(False)
        self.backbone.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = nn.Linear(self.backbone.config.hidden_size, classes)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def features(self, faces: Tensor) -> Tensor:
        enlarged = nn.functional.interpolate(standardised(faces), SIDE, mode="bicubic")
        tokens = self.backbone(enlarged.expand(-1, 3, -1, -1)).last_hidden_state
        return torch.add(tokens[:, 0], tokens[:, 1:].mean(dim=1)) / 2

    def classify(self, features: Tensor) -> Tensor:
        return torch.mul(self.head(features), HEAD_GAIN)

    def forward(self, faces: Tensor) -> Tensor:
        return self.classify(self.features(faces))
