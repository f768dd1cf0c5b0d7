"""Puts a request's data, split and network together."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

import torch
from torch import nn

from models.behavior import footage, holdout
from models.behavior.designs import Options, design_of
from models.behavior.footage import Example, Footage
from models.behavior.layouts import Clip, find_clips
from models.behavior.task import BehaviorTask
from models.recipe import Exportable, Request
from models.training import Plan
from robot_app.perception.clip_model import WindowFormat

Decoder = Callable[[Sequence[Clip], WindowFormat], list[Footage]]

# The paper's 16 frames at 30 a second.
MIN_FITTED_SPAN_S = 0.5
# Firing takes several windows, so a typical clip must outlast one by this much.
SPARE_S = 0.6


@dataclass(frozen=True)
class Experiment:
    labels: list[str]
    split: holdout.Split
    network: nn.Module
    task: BehaviorTask
    plan: Plan
    test: list[Example]

    def exportable(self) -> Exportable:
        return exportable(self.network, self.task.form, self.labels, self.split.train + self.split.validation)


def set_up(request: Request, decode: Decoder = footage.decode) -> Experiment:
    options = request.options(Options)
    design = design_of(request.model, options)
    clips = find_clips(request.data)
    split = holdout.split(clips, [name.strip() for name in options.test.split(",") if name.strip()])
    labels = sorted({clip.label for clip in clips})
    # The test clips too, so that a bad one is reported before the training and not after it.
    sides = [decode(side, design.form) for side in (split.train, split.validation, split.test)]
    if options.span_s is None:
        span_s = _fitted_span_s([each.length_s for side in sides for each in side], design.form.span_s)
        design = replace(design, form=replace(design.form, span_s=span_s))
    train, validation, test = (footage.examples(side, design.form, labels) for side in sides)
    task = BehaviorTask(train, validation, design.form, options.mirror, design.label_smoothing)
    return Experiment(labels, split, design.network(len(labels)), task, request.plan(design.plan), test)


def exportable(network: nn.Module, form: WindowFormat, labels: list[str], seen: Sequence[Clip]) -> Exportable:
    metadata = {
        "labels": labels,
        "input": "frames",
        "window": asdict(form),
        "seen": sorted({clip.fingerprint for clip in seen}),
    }
    return Exportable(nn.Sequential(network, nn.Softmax(1)), torch.zeros(2, *form.shape), metadata)


def _fitted_span_s(lengths_s: Sequence[float], longest_s: float) -> float:
    fitting_s = min(*lengths_s, statistics.median(lengths_s) - SPARE_S)
    return min(longest_s, max(math.floor(100 * fitting_s) / 100, MIN_FITTED_SPAN_S))
