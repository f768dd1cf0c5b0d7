"""The named models, and the `--set` options that change them."""

from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import Field
from torch import nn

from models.behavior.cnn3d import Cnn3d
from models.behavior.lre_trans import Architecture, LReTrans, Norm
from models.training import Plan
from robot_app.errors import UserError
from robot_app.files.schema import Schema
from robot_app.perception.clip_model import View, WindowFormat

T = TypeVar("T", WindowFormat, Architecture)


class Options(Schema):
    frames: int | None = Field(None, ge=2, le=64)
    span_s: float | None = Field(None, ge=0.1, le=10)
    side: int | None = Field(None, ge=16, le=448)
    colour: bool | None = None
    view: View | None = None
    patch: int | None = Field(None, ge=2)
    width: int | None = Field(None, ge=32, le=256, multiple_of=32)
    norm: Norm | None = None
    mirror: bool = False
    test: str = ""
    """People or sequences to hold out, with commas between."""


@dataclass(frozen=True)
class Design:
    form: WindowFormat
    architecture: Architecture | None
    """None is the 3D CNN."""
    plan: Plan
    label_smoothing: float

    def network(self, classes: int) -> nn.Module:
        return (
            LReTrans(self.form, self.architecture, classes)
            if self.architecture
            else Cnn3d(self.form, classes)
        )


REDUCED = Design(
    WindowFormat(frames=16, span_s=1.5, side=64, colour=False, view="motion"),
    Architecture(patch=8, width=32, depths=(2, 2, 2), attention_window=4),
    Plan(epochs=30, minutes=None, batch_size=32, learning_rate=5e-3, weight_decay=0.1),
    label_smoothing=0.1,
)
PAPER = Design(
    WindowFormat(frames=16, span_s=0.5, side=224, colour=True, view="whole"),
    Architecture(patch=8, width=128, depths=(2, 2, 6), attention_window=7),
    Plan(200, None, batch_size=64, learning_rate=1e-3, weight_decay=0.0, orthogonal_updates=False),
    label_smoothing=0.0,
)
DESIGNS = {"lre-trans": REDUCED, "lre-trans-paper": PAPER, "cnn3d": replace(REDUCED, architecture=None)}


def design_of(model: str, options: Options) -> Design:
    design = DESIGNS[model]
    form, architecture = (
        _with(design.form, options),
        design.architecture and _with(design.architecture, options),
    )
    if not architecture and (options.patch or options.width or options.norm):
        raise UserError(f"--set: {model} has no patch, width or norm.", "They belong to lre-trans.")
    if architecture and form.side % architecture.patch:
        cause = f"--set: patches of {architecture.patch} pixels do not tile a side of {form.side}."
        raise UserError(cause, "Make side a multiple of patch.")
    return replace(design, form=form, architecture=architecture)


def _with(defaults: T, options: Options) -> T:
    return replace(defaults, **options.model_dump(include=set(vars(defaults)), exclude_none=True))
