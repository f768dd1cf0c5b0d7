"""`models train|evaluate|export gesture`."""

import re
from pathlib import Path

import numpy as np
import torch
from torch import nn

from models.gesture import skeleton_sets, synthetic
from models.gesture.network import TemporalNet
from models.gesture.recording import Recording
from models.gesture.scoring import score_at
from models.gesture.task import GestureTask
from models.gesture.videos import read_videos
from models.recipe import Exportable, Recipe, Request
from models.training import Plan
from robot_app.errors import UserError, did_you_mean
from robot_app.files.schema import Schema
from robot_app.labels import BACKGROUND
from robot_app.perception.conduct.motion import JOINTS, STEPS
from robot_app.perception.conduct.skeleton_recognizer import SkeletonRecognizer

MODELS = ("temporal",)

SETS_PLAN = Plan(epochs=60, minutes=None, batch_size=48, learning_rate=4e-3, weight_decay=0.1)
TAUGHT_PLAN = Plan(epochs=12, minutes=None, batch_size=32, learning_rate=4e-3, weight_decay=0.1)
SYNTHETIC_RECORDINGS = 3000


class Options(Schema):
    without: str | None = None
    """A skeleton set to leave out, to see how the others carry over to it."""
    validate_on: int | None = None
    """A training person of the skeleton sets to hold out, for choosing settings."""


def recipe(request: Request) -> Recipe:
    options = request.options(Options)
    if skeleton_sets.is_skeleton_folder(request.data):
        gestures, plan = list(skeleton_sets.GESTURES), SETS_PLAN
        train, validation = _training_people(request.data, options)
    else:
        train = validation = read_videos(request.data)
        gestures, plan = sorted({span.label for r in train for span in r.spans} - {BACKGROUND}), TAUGHT_PLAN
    labels = [BACKGROUND, *gestures]
    generated = synthetic.generate(SYNTHETIC_RECORDINGS, np.random.default_rng(request.seed))
    sided = any({"left", "right"} & set(re.split(r"[\W_]", name.lower())) for name in gestures)
    task = GestureTask(labels, train + generated, validation, mirror=not sided)
    network = TemporalNet(len(labels))

    def finish() -> Exportable:
        metadata = {"labels": labels, "input": "skeleton"}
        return Exportable(nn.Sequential(network, nn.Softmax(-1)), torch.zeros(2, 3, JOINTS, STEPS), metadata)

    return Recipe(network, task, request.plan(plan), finish)


def evaluate(model: Path, data: Path, folder: Path) -> dict[str, object]:
    """On the skeleton sets' test people, or on every video of a folder."""
    recognizer = SkeletonRecognizer(model)
    read = skeleton_sets.read_test_people if skeleton_sets.is_skeleton_folder(data) else read_videos
    recordings = read(data)
    return {
        f"{fps} fps": {name: tally.figures() for name, tally in score_at(recognizer, recordings, fps).items()}
        for fps in (15, 5)
    }


def _training_people(folder: Path, options: Options) -> tuple[list[Recording], list[Recording]]:
    recordings = [r for r in skeleton_sets.read_skeleton_sets(folder) if not skeleton_sets.is_test_person(r)]
    sources = {recording.source for recording in recordings}
    if options.without and options.without not in sources:
        raise UserError(
            f"There is no skeleton set '{options.without}'.", did_you_mean(options.without, sources)
        )
    recordings = [recording for recording in recordings if recording.source != options.without]
    train = [recording for recording in recordings if recording.person != options.validate_on]
    validation = [recording for recording in recordings if options.validate_on in (None, recording.person)]
    if not train or not validation:
        raise UserError(f"{folder} leaves nobody to train or validate on.", "Odd-numbered people are used.")
    return train, validation
