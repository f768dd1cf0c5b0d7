"""Predicted against measured force, and where the network looked."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from models.force.scoring import Curve

MOST_PANELS = 12
COLUMNS = 4


def draw_forces(curves: Sequence[Curve], path: Path) -> None:
    shown = _some(curves)
    figure, panels = _panels(len(shown) + 1, 3.4, 2.6)
    for curve in curves:
        panels[0].plot(curve.measured_n, curve.predicted_n, ".", markersize=2, color="C1")
    panels[0].axline((0, 0), slope=1, color="grey", linestyle=":")
    panels[0].set(xlabel="Measured (N)", ylabel="Predicted (N)")
    for axes, curve in zip(panels[1:], shown, strict=True):
        axes.plot(curve.times_s, curve.measured_n, label="Measured")
        axes.plot(curve.times_s, curve.predicted_n, label="Predicted")
        axes.set(xlabel="Time (s)", ylabel="Force (N)")
        axes.set_title(curve.recording.name, size=9, parse_math=False)
    panels[1].legend()
    figure.savefig(path, dpi=110)


def draw_attention(curves: Sequence[Curve], path: Path) -> None:
    shown = _some(curves)
    figure, panels = _panels(len(shown), 2.6, 2.8)
    for axes, curve in zip(panels, shown, strict=True):
        picture, attention = curve.strongest
        axes.imshow(picture, extent=(0, 1, 1, 0))
        axes.imshow(attention, cmap="inferno", alpha=0.45, extent=(0, 1, 1, 0), interpolation="bilinear")
        axes.set_title(curve.recording.name, size=9, parse_math=False)
        axes.set_axis_off()
    figure.savefig(path, dpi=110)


def _some(curves: Sequence[Curve]) -> Sequence[Curve]:
    return curves[:: len(curves) // MOST_PANELS + 1]


def _panels(count: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    rows, columns = math.ceil(count / COLUMNS), min(count, COLUMNS)
    figure = Figure((width * columns, height * rows), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
