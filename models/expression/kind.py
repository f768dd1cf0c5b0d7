"""`models train|evaluate|export expression`."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from pydantic import Field

from models import metrics, plots
from models.expression import augment
from models.expression.alexnet import classic_alexnet, improved_alexnet
from models.expression.calibration import Calibrated
from models.expression.compact import CompactNet
from models.expression.fer import SIDE, Faces, Splits, is_fer, read_fer
from models.expression.task import ExpressionTask
from models.recipe import Exportable, Recipe, Request
from models.training import Plan
from robot_app.files.schema import Schema
from robot_app.labels import EXPRESSIONS
from robot_app.perception.expression_model import ExpressionModel, Preprocessing, preprocess

NETWORKS = {"compact": CompactNet, "improved-alexnet": improved_alexnet, "alexnet": classic_alexnet}
MODELS = tuple(NETWORKS)

COMPACT_PLAN = Plan(epochs=80, minutes=None, batch_size=256, learning_rate=4e-3, weight_decay=0.1)
PAPER_PLAN = Plan(12, None, batch_size=64, learning_rate=1e-3, weight_decay=0.0, orthogonal_updates=False)
RARITY = 0.3


class Options(Schema):
    loss: Literal["cross-entropy", "focal", "thresholded"] | None = None
    focus: float = Field(1.0, ge=0)
    threshold: float = Field(0.9, gt=0, le=1)
    corrupt: float = Field(0.0, ge=0, le=1)


def recipe(request: Request) -> Recipe:
    options = request.options(Options)
    as_paper = request.model != "compact"
    preprocessing: Preprocessing = "equalised" if as_paper else "grey"
    splits = _read(request.data, plus=not as_paper)
    train = _corrupted(_preprocessed(splits.train, preprocessing), options.corrupt, request.seed)
    validation = _preprocessed(splits.validation, preprocessing)
    network = NETWORKS[request.model](len(train.labels)).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    loss = options.loss or ("thresholded" if request.model == "improved-alexnet" else "cross-entropy")
    task = ExpressionTask(
        train,
        validation,
        augment.jitter if as_paper else augment.like_nao,
        focus=0.0 if loss == "cross-entropy" else options.focus,
        threshold=options.threshold if loss == "thresholded" else 1.0,
    )

    def finish() -> Exportable:
        calibrated = Calibrated(network, train, validation, rarity=0.0 if as_paper else RARITY)
        metadata = {"labels": train.labels, "preprocessing": preprocessing}
        return Exportable(calibrated, torch.zeros(2, 1, SIDE, SIDE), metadata)

    return Recipe(network, task, request.plan(PAPER_PLAN if as_paper else COMPACT_PLAN), finish)


def evaluate(model: Path, data: Path, folder: Path) -> dict[str, object]:
    classifier = ExpressionModel(model)
    splits = _read(data, plus="contempt" in classifier.labels)
    test = splits.test
    columns = [EXPRESSIONS.index(label) for label in test.labels]
    scores = np.concatenate(
        [classifier.scores(list(part)) for part in np.array_split(test.pixels, len(test) // 64 + 1)]
    )
    scores = scores[:, columns]
    right = scores.argmax(axis=1) == test.truth()
    counts = metrics.confusion(test.truth(), scores.argmax(axis=1), len(test.labels))
    plots.draw_confusion(counts, test.labels, folder / "confusion.png")
    plots.draw_calibration(*metrics.reliability(scores.max(axis=1), right), folder / "calibration.png")
    seen = np.concatenate([splits.train.fingerprints(), splits.validation.fingerprints()])
    novel = ~np.isin(test.fingerprints(), seen)
    return metrics.summary(counts, test.labels) | {
        "calibration_error": round(metrics.calibration_error(scores.max(axis=1), right), 4),
        "accuracy_without_duplicates": f"{right[novel].mean():.4f} of {novel.sum()}",
    }


def _read(data: Path, *, plus: bool) -> Splits:
    assert is_fer(data)
    return read_fer(data, plus=plus)


def _preprocessed(faces: Faces, preprocessing: Preprocessing) -> Faces:
    return replace(faces, pixels=np.stack([preprocess(face, preprocessing) for face in faces.pixels]))


def _corrupted(faces: Faces, share: float, seed: int) -> Faces:
    """Gives that share of the faces another class's label, to measure how a loss bears it."""
    random = np.random.default_rng(seed)
    votes = faces.votes.copy()
    for row in random.permutation(len(faces))[: round(share * len(faces))]:
        votes[row] = np.roll(votes[row], random.integers(1, len(faces.labels)))
    return replace(faces, votes=votes)
