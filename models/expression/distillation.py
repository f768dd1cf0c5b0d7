"""Teaches the small network what a fine-tuned teacher makes of each training face."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.expression.compact import FEATURES, CompactNet
from models.expression.fer import Faces
from models.expression.task import ExpressionTask, as_batch
from models.training import device, fast_precision, read_checkpoint
from robot_app.errors import UserError

SOFTENING = 2.0
TEACHER_SHARE = 0.5
FEATURE_WEIGHT = 1.0


@dataclass(frozen=True)
class Lessons:
    """Worked out once, on undamaged faces: asking the teacher at each step would take five times as long."""

    logits: Tensor
    features: Tensor


def lessons_from(run: Path, faces: Faces) -> Lessons:
    """They are kept in the teacher's folder, so that a resumed run does not wait for them again."""
    from models.expression.teacher import Teacher

    state = read_checkpoint(run / "checkpoint.pt")
    if "head.weight" not in state["best"]:
        raise UserError(f"{run} holds no trained teacher.", "Train one with --model teacher.")
    kept = run / f"lessons-{state['progress']['step']}-{faces.fingerprints().sum():x}.pt"
    if not kept.exists():
        teacher = Teacher(len(faces.labels)).to(device()).eval()
        teacher.load_state_dict(state["best"])
        with torch.no_grad():
            with fast_precision():
                parts = [teacher.features(part.to(device())) for part in as_batch(faces.pixels).split(32)]
            features = torch.cat(parts).float()
            found = {"logits": teacher.classify(features), "features": features - features.mean(0)}
        torch.save(found, partial := kept.with_suffix(".partial"))
        partial.replace(kept)
    return Lessons(**read_checkpoint(kept))


class Pupil(nn.Module):
    """The small network, with a layer that only training needs: its guess at the teacher's features."""

    def __init__(self, network: CompactNet, lessons: Lessons) -> None:
        super().__init__()
        self.network = network
        self.guess = nn.Linear(FEATURES, lessons.features.shape[1])

    def forward(self, faces: Tensor) -> Tensor:
        logits: Tensor = self.network(faces)
        return logits


@dataclass(frozen=True)
class DistillationTask(ExpressionTask):
    lessons: Lessons

    def loss(self, network: nn.Module, rows: Tensor) -> Tensor:
        assert isinstance(network, Pupil)
        faces, votes = self.batch(rows)
        with fast_precision():
            features = network.network.features(faces).float()
        logits = network.network.classify(features)
        taught = (self.lessons.logits[rows].to(device()) / SOFTENING).softmax(1)
        unlike = 1 - functional.cosine_similarity(
            network.guess(features), self.lessons.features[rows].to(device())
        )
        return (
            (1 - TEACHER_SHARE) * functional.cross_entropy(logits, votes)
            + TEACHER_SHARE * SOFTENING**2 * functional.cross_entropy(logits / SOFTENING, taught)
            + FEATURE_WEIGHT * unlike.mean()
        )
